"""The home page: starting a night, joining one, importing one, and this device's nights."""

import msgspec
from flask import Blueprint, abort, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.clock import now
from scorekeeper.night.events import Person
from scorekeeper.rules import BadInput, house_rules
from scorekeeper.rules.names import check_head_count, name_key, read_names
from scorekeeper.rules.settings import PRESET_NAMES
from scorekeeper.service.transfer import import_night
from scorekeeper.store import access, directory
from scorekeeper.web.access.gate import device, needs
from scorekeeper.web.access.rate_limits import NEW_NIGHTS, WRONG_CODES
from scorekeeper.web.errors import FAILURES, explain
from scorekeeper.web.pages import page
from scorekeeper.web.services import services

from .starting import start_night

blueprint = Blueprint("home", __name__)
LISTED_NIGHTS = 12


@blueprint.get("/")
@needs("anyone")
def home() -> str:
    return _home()


@blueprint.post("/")
@needs("anyone")
def start() -> ResponseReturnValue:
    try:
        names = read_names(request.form.get("players", ""))
        check_head_count(len(names))
        settings = house_rules(request.form.get("rules", ""))
        people = services().crews.identify(None, names)
        return start_night(_with_non_drinkers(people) if settings.drinks else people, settings)
    except FAILURES as error:
        return _home_again("start", error)


def _with_non_drinkers(people: list[Person]) -> list[Person]:
    by_key = {name_key(person.name): person for person in people}
    for name in read_names(request.form.get("not_drinking", "")):
        if (key := name_key(name)) not in by_key:
            raise BadInput(f"“{name}” is marked as not drinking, but is not among the players.")
        by_key[key] = msgspec.structs.replace(by_key[key], drinking=False)
    return list(by_key.values())


@blueprint.post("/join")
@blueprint.get("/join/<code>")
@needs("anyone")
def join(code: str = "") -> ResponseReturnValue:
    """It always redirects on success, so a code never stays in the address bar."""
    database = services().database
    try:
        WRONG_CODES.check()
        if not (found := access.look_up(database, code or request.form.get("code", "").rpartition("/")[2])):
            WRONG_CODES.spend()
            abort(
                404, "No night has that code. It is eight letters and digits, on the Invite screen of any phone in it."
            )
    except FAILURES as error:
        return _home_again("join", error)
    scope, role = found
    with database.transaction() as connection:
        access.grant(connection, scope, device(), role, now())
    if role in ("host", "follower"):
        return redirect(url_for("crew.record", crew_id=scope), 303)
    return redirect(url_for("night.table" if role == "player" else "night.board", night_id=scope), 303)


@blueprint.post("/import")
@needs("anyone")
def import_file() -> ResponseReturnValue:
    app, host = services(), device()
    try:
        NEW_NIGHTS.check()
        if not (file := request.files.get("file")):
            raise BadInput("Choose a night’s JSON file first.")
        hosted = [scope for scope, role in access.roles_of(app.database, host.id).items() if role == "host"]
        NEW_NIGHTS.spend()
        imported = import_night(app.nights, file.read(), host, hosted)
    except FAILURES as error:
        return _home_again("import", error)
    return redirect(url_for("night.standings", night_id=imported.night, imported=imported.outcome), 303)


def _home_again(form: str, error: Exception) -> ResponseReturnValue:
    status, text = explain(error)
    return _home({form: text}), status


def _home(problems: dict[str, str] | None = None) -> str:
    app = services()
    roles = access.roles_of(app.database, session.get("device", ""))
    listed = directory.nights_in(app.database, roles)[::-1]
    mine = [night for night in listed if night.id in roles or roles[night.crew_id] == "host"][:LISTED_NIGHTS]
    nights = sorted(((night, app.crews.digest(night)) for night in mine), key=lambda pair: pair[1].ended)
    latest = {night.crew_id: night for night in reversed(listed) if night.crew_id in roles}
    crews = [(night, app.crews.digest(night)) for night in listed if latest.get(night.crew_id) == night]
    return page(
        "home.html", nights=nights, crews=crews, presets=PRESET_NAMES, typed=request.form, problems=problems or {}
    )
