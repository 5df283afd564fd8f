"""The home page: starting a night, joining one, importing one, and this device's nights."""

from collections.abc import Iterator
from typing import Any

import msgspec
from flask import Blueprint, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.crew.rule_sets import RuleSet, code_in, read_code
from scorekeeper.night.events import Person
from scorekeeper.rules import BadInput
from scorekeeper.rules.name_lists import read_names, read_players
from scorekeeper.rules.names import name_key
from scorekeeper.service import transfer
from scorekeeper.service.crews import Crew
from scorekeeper.service.next_night import running_night
from scorekeeper.store.access import Role
from scorekeeper.web.access.browsers import is_opened_by_a_person
from scorekeeper.web.access.devices import device
from scorekeeper.web.access.gate import needs
from scorekeeper.web.access.joining import check_code, let_in
from scorekeeper.web.access.rate_limits import NEW_NIGHTS
from scorekeeper.web.access.start_password import check_password, needs_password
from scorekeeper.web.errors import FAILURES, explain
from scorekeeper.web.pages import page
from scorekeeper.web.screens.more import leaving
from scorekeeper.web.screens.rulebook import rules_query
from scorekeeper.web.services import services

from .own_nights import OwnNights, own_nights
from .rule_choices import read_choice, rule_choices
from .starting import in_the_way, is_started, start_crew, start_next, still_running
from .typed_names import reading_of

blueprint = Blueprint("home", __name__)
LISTED_NIGHTS = 12


@blueprint.get("/")
@needs("anyone")
def home() -> str:
    return _home(sent=read_code(code) if (code := request.args.get("rules")) else None)


@blueprint.post("/")
@needs("anyone")
def start() -> ResponseReturnValue:
    try:
        check_password()
        names = read_players(request.form.get("players", ""))
        if reading_of("players").is_unseen:
            return _home(asking=True)
        name, settings = read_choice(request.form.get("rules", ""))
        crew = _crew_to_ask_about(names)
        if crew and (request.form.get("crew") != crew.id or in_the_way(crew)):
            return _home(asking=True, known_to=crew)
        people = services().crews.identify(crew.id if crew else None, names)
        people = _with_non_drinkers(people) if settings.drinks else people
        if crew:
            return start_next(crew, crew.nights[-1], people, settings, name)
        return start_crew(people, settings, name)
    except FAILURES as error:
        return _home_again("start", error)


def _crew_to_ask_about(names: list[str]) -> Crew | None:
    """The latest of this host's crews to know most of these names, unless the host has chosen a separate one."""
    if request.form.get("crew") == "separate" or is_started(None):
        return None
    for crew in _crews(own_nights(), "host"):
        if crew.roster.knows_most(names):
            return crew
    return None


def _crews(own: OwnNights, *roles: Role) -> Iterator[Crew]:
    """Those in which this device has one of these roles, from the one that played last."""
    played = dict.fromkeys(night.crew_id for night in own.listed)
    return (services().crews.load(crew) for crew in played if own.roles.get(crew) in roles)


def _with_non_drinkers(people: list[Person]) -> list[Person]:
    by_key = {name_key(person.name): person for person in people}
    for name in read_names(request.form.get("not_drinking", "")):
        if (key := name_key(name)) not in by_key:
            raise BadInput(f"“{name}” is marked as not drinking, but is not among the players.")
        by_key[key] = msgspec.structs.replace(by_key[key], drinking=False)
    return list(by_key.values())


@blueprint.post("/join")
@needs("anyone")
def join() -> ResponseReturnValue:
    typed = request.form.get("code", "")
    try:
        if "/join/" not in typed and (rules := code_in(typed)):
            return redirect(url_for("rule_sets.sent", code=read_code(rules).code), 303)
        return redirect(let_in(check_code(typed)), 303)
    except FAILURES as error:
        return _home_again("join", error)


@blueprint.get("/join/<code>", strict_slashes=False)
@needs("anyone")
def open_link(code: str) -> ResponseReturnValue:
    """A person's browser goes straight in. Anything else gets a page with a Join button, and is granted nothing."""
    has_cookie = "device" in session
    try:
        found = check_code(code)
        if is_opened_by_a_person() and has_cookie:
            return redirect(let_in(found), 303)  # The code does not stay in the address bar.
    except FAILURES as error:
        return _home_again("join", error)
    if is_opened_by_a_person() and "again" not in request.args:
        # A browser comes back with the cookie that this reply sets. A fetcher that only poses as one does not.
        return redirect(url_for("home.open_link", code=code, again=1), 303)
    return page("invited.html", code=code)


@blueprint.post("/import")
@needs("anyone")
def import_file() -> ResponseReturnValue:
    app = services()
    try:
        check_password()
        NEW_NIGHTS.check()
        if not (file := request.files.get("file")):
            raise BadInput("Choose the JSON file of a night or a crew first.")
        NEW_NIGHTS.spend()
        imported = transfer.import_file(
            app.crews, file.read(), device(), own_nights().hosted, request.form.get("into", "")
        )
    except FAILURES as error:
        return _home_again("import", error)
    if imported.night:
        return redirect(url_for("night.standings", night_id=imported.night, imported=imported.outcome), 303)
    counts: dict[str, Any] = imported.changes._asdict()
    return redirect(url_for("crew.record", crew_id=imported.crew, **counts), 303)


def _home_again(form: str, error: Exception) -> ResponseReturnValue:
    status, text = explain(error)
    return _home({form: text}), status


def _home(
    problems: dict[str, str] | None = None,
    asking: bool = False,
    sent: RuleSet | None = None,
    known_to: Crew | None = None,
) -> str:
    app, own = services(), own_nights()
    kept = own.rule_sets
    mine = own.taken_part_in[:LISTED_NIGHTS]
    nights = [(night, app.crews.digest(night)) for night in mine]
    playing = running_night(app.crews, mine[::-1])
    crews = list(_crews(own, "host", "follower"))
    hosted = [crew for crew in crews if own.hosts(crew.id)]
    return page(
        "home.html",
        nights=nights,
        playing=playing,
        crews=crews,
        hosted=next(iter(hosted), None),
        hosted_crews=hosted,
        leaving=leaving(app, own.hosted),
        known_to=known_to,
        running=known_to and still_running(known_to),
        rule_sets=kept,
        choices=rule_choices(kept, sent, request.form.get("rules", "")),
        last_rules=rules_query(own.last_rules),
        typed=request.form,
        problems=problems or {},
        reading=reading_of("players"),
        asking=asking,
        needs_password=needs_password(),
    )
