"""A crew's pages: its record, one person's record, and what its host may change."""

from flask import Blueprint, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.crew.careers import leaders, points_in
from scorekeeper.crew.ratings import PROVISIONAL_ROUNDS
from scorekeeper.crew.table import records, rows, trend
from scorekeeper.night.reports.standings import head_to_head
from scorekeeper.rules import BadInput
from scorekeeper.service.crews import Crew
from scorekeeper.store import access, directory
from scorekeeper.store.directory import Listing
from scorekeeper.web.access import joining
from scorekeeper.web.access.addresses import invite_addresses, qr_image
from scorekeeper.web.access.devices import Listed, device_id, listed
from scorekeeper.web.access.gate import needs
from scorekeeper.web.errors import FAILURES, explain
from scorekeeper.web.pages import page
from scorekeeper.web.services import services

blueprint = Blueprint("crew", __name__, url_prefix="/c/<crew_id>")


def _page(template: str, crew: Crew, **context: object) -> str:
    latest = crew.roster.latest
    shared = {"is_host": g.role == "host", "latest": latest}
    return page(f"crew/{template}.html", crew=crew, titles=latest.settings.ladder, **shared, **context)


@blueprint.get("")
@needs("follower")
def record(crew_id: str) -> str:
    crew = services().crews.load(crew_id)
    table = rows(crew.roster, services().crews.skills(crew))
    nights = [
        (night, digest, [crew.roster.people[person].name for person in leaders(points_in(crew.roster, digest))])
        for night, digest in zip(reversed(crew.nights), reversed(crew.roster.digests), strict=True)
    ]
    return _page("record", crew, rows=table, records=records(table), nights=nights, provisional=PROVISIONAL_ROUNDS)


@blueprint.get("/player/<player_id>")
@needs("follower")
def person(crew_id: str, player_id: str) -> str:
    crew = services().crews.load(crew_id)
    skills = services().crews.skills(crew)
    row = next((row for row in rows(crew.roster, skills) if row.career.player.id == player_id), None) or abort(404)
    met = head_to_head((finish.positions for night in crew.roster.finishes() for finish in night), player_id)
    opponents = [(crew.roster.looks[other], *record) for other, record in met.items()]
    return _page("person", crew, row=row, opponents=opponents, trend=trend(skills, player_id))


@blueprint.route("/manage", methods=["GET", "POST"])
@needs("host")
def manage(crew_id: str) -> ResponseReturnValue:
    app = services()
    crew, problem, status = app.crews.load(crew_id), "", 200
    if request.method == "POST":
        try:
            _change(crew, request.form.get("do", ""))
            return redirect(url_for("crew.manage", crew_id=crew_id), 303)
        except FAILURES as error:
            status, problem = explain(error)
    address = invite_addresses(app.config, request.url_root, by_host=True)[0]
    links = {role: f"{address}/join/{code}" for role, code in access.codes(app.database, crew_id).items()}
    return _page(
        "manage",
        crew,
        links=links,
        qr=qr_image,
        devices=_other_devices(crew),
        apart=[(night, app.crews.digest(night)) for night in _hosted_apart(crew)[-20:]],
        problem=problem,
    ), status


def _change(crew: Crew, action: str) -> None:
    app, form, nights = services(), request.form, [night.id for night in crew.nights]
    if action == "rename":
        app.crews.rename(crew.id, form.get("name", ""))
    elif action == "merge":
        app.crews.merge(crew, form.get("player", ""), form.get("same_as", ""))
    elif action == "unmerge" and form.get("player") in crew.roster.aliases:
        app.crews.unmerge(crew, form["player"])
    elif action == "adopt":
        app.crews.adopt(crew, next((n for n in _hosted_apart(crew) if n.id == form.get("night")), None) or abort(404))
    elif action in ("host", "follower"):
        joining.replace_code(crew.id, [], "host" if action == "host" else "follower")
    elif action == "remove":
        joining.remove_device(crew.id, nights, form.get("device", ""))
    elif action == "sign-out":
        joining.sign_everyone_out(crew.id, nights)
    else:
        raise BadInput("That is no longer possible. Have another look at this page.")


def _other_devices(crew: Crew) -> list[Listed]:
    owners = {player.id: f"{player.name}’s phone" for player in crew.roster.players.values()}
    others = [member for member in access.members(services().database, crew.id) if member.device != device_id()]
    return [listed(member, crew.id, crew.id, owners.get(member.who, "")) for member in others]


def _hosted_apart(crew: Crew) -> list[Listing]:
    """Nights of this device's other crews."""
    database = services().database
    roles = access.roles_of(database, device_id())
    return directory.nights_in(
        database, [scope for scope, role in roles.items() if role == "host" and scope != crew.id]
    )
