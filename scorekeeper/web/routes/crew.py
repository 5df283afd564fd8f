"""A crew's pages: its record, one person's record, and what its host may change."""

from flask import Blueprint, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.crew.careers import careers, leaders, points_in
from scorekeeper.crew.digest import Digest
from scorekeeper.crew.league import league
from scorekeeper.crew.ratings import PROVISIONAL_ROUNDS
from scorekeeper.crew.seasons import ALL_TIME, Period, running
from scorekeeper.crew.table import ratings, records, trend
from scorekeeper.night.events import Person
from scorekeeper.night.reports.standings import head_to_head
from scorekeeper.rules import BadInput
from scorekeeper.service.crews import Crew
from scorekeeper.service.next_night import running_night
from scorekeeper.service.transfer import Changes
from scorekeeper.store import access
from scorekeeper.store.directory import Listing
from scorekeeper.web.access import joining
from scorekeeper.web.access.addresses import invite_addresses, qr_image
from scorekeeper.web.access.devices import Listed, device_id, listed
from scorekeeper.web.access.gate import needs
from scorekeeper.web.errors import FAILURES, explain
from scorekeeper.web.pages import page
from scorekeeper.web.picture.story import of_a_period
from scorekeeper.web.services import services

blueprint = Blueprint("crew", __name__, url_prefix="/c/<crew_id>")
LISTED_NIGHTS = 30
_NO_SUCH_PERIOD = "This crew has no such season or year. The host may have removed it."
OUT_OF_DATE = "That is no longer possible. Have another look at this page."


def crew_page(template: str, crew: Crew, **context: object) -> str:
    titles = crew.roster.latest.settings.ladder
    return page(f"crew/{template}.html", crew=crew, titles=titles, is_host=g.role == "host", **context)


@blueprint.get("")
@needs("follower")
def record(crew_id: str) -> str:
    crew = services().crews.load(crew_id)
    periods = crew.periods()
    period = _asked_for(crew, periods)
    table = league(crew.roster, period)
    nights = _nights_of(crew, period)
    shown = nights if "every_night" in request.args else nights[:LISTED_NIGHTS]
    playing = running_night(services().crews, crew.nights)
    return crew_page(
        "record",
        crew,
        playing=playing and (playing, services().crews.digest(playing)),
        period=period,
        tabs=_tabs(crew, periods, period),
        table=table,
        ratings=ratings(crew.roster, services().crews.skills(crew), period.digests),
        provisional=PROVISIONAL_ROUNDS,
        records=records([*table.ranked, *table.unranked]),
        past=[league(crew.roster, each) for each in periods.values() if each.is_over and each is not period],
        nights=[(*night, _leaders(crew, night[2])) for night in shown],
        night_count=len(nights),
        imported=_imported(),
    )


@blueprint.get("/picture")
@needs("follower")
def picture(crew_id: str) -> str:
    crew = services().crews.load(crew_id)
    period = _asked_for(crew, crew.periods())
    story = of_a_period(crew.name, crew.roster, league(crew.roster, period))
    return crew_page("picture", crew, period=period, story=story)


def _asked_for(crew: Crew, periods: dict[str, Period]) -> Period:
    return periods.get(request.args.get("period", _usual_period(crew, periods))) or abort(404, _NO_SUCH_PERIOD)


def _imported() -> str:
    """What an import has just done, which it sends on as numbers."""
    if "added" not in request.args:
        return ""
    return Changes(*(request.args.get(name, 0, int) for name in Changes._fields)).in_words


def _usual_period(crew: Crew, periods: dict[str, Period]) -> str:
    """The running season, once a round of it has been played."""
    season = running(crew.seasons)
    return season.key if season and any(digest.finishes for digest in periods[season.key].digests) else ALL_TIME


def _tabs(crew: Crew, periods: dict[str, Period], shown: Period) -> list[Period]:
    """The latest season, the latest year, all time, and whichever is showing."""
    seasons = [season.key for season in reversed(crew.seasons)]
    latest_year = next(key for key in periods if key not in seasons)
    return [period for key, period in periods.items() if key in (*seasons[:1], latest_year, ALL_TIME, shown.key)]


def _nights_of(crew: Crew, period: Period) -> list[tuple[int, Listing, Digest]]:
    """Newest first, each with its number among all the crew's nights. A follower reads past nights only."""
    starts = {digest.started_at for digest in period.digests}
    return [
        (number, night, digest)
        for number, (night, digest) in enumerate(zip(crew.nights, crew.roster.digests, strict=True), 1)
        if digest.started_at in starts and (digest.ended or g.role == "host")
    ][::-1]


def _leaders(crew: Crew, digest: Digest) -> list[str]:
    return [crew.roster.people[person].name for person in leaders(points_in(crew.roster, digest))]


@blueprint.get("/player/<player_id>")
@needs("follower")
def person(crew_id: str, player_id: str) -> str:
    crew = services().crews.load(crew_id)
    skills = services().crews.skills(crew)
    rating = ratings(crew.roster, skills, crew.roster.digests).get(player_id) or abort(404)
    met = head_to_head((finish.positions for night in crew.roster.finishes() for finish in night), player_id)
    opponents = [(crew.roster.looks[other], *record) for other, record in met.items()]
    career, line = careers(crew.roster)[player_id], trend(skills, player_id)
    return crew_page("person", crew, career=career, skill=rating.skill, opponents=opponents, trend=line)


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
    return crew_page(
        "manage",
        crew,
        links=links,
        qr=qr_image,
        devices=_other_devices(crew),
        merged=_merged(crew),
        problem=problem,
    ), status


def _change(crew: Crew, action: str) -> None:
    app, form, nights = services(), request.form, [night.id for night in crew.nights]
    if action == "rename":
        app.crews.rename(crew.id, form.get("name", ""))
    elif action == "merge":
        app.crews.merge(crew, form.get("player", ""), form.get("same_as", ""))
    elif action == "unmerge" and form.get("player") in crew.roster.players:
        app.crews.unmerge(crew, form["player"])
    elif action in ("host", "follower"):
        joining.replace_code(crew.id, [], "host" if action == "host" else "follower")
    elif action == "remove":
        joining.remove_device(crew.id, nights, form.get("device", ""))
    elif action == "sign-out":
        joining.sign_everyone_out(crew.id, nights)
    else:
        raise BadInput(OUT_OF_DATE)


def _merged(crew: Crew) -> list[tuple[Person, Person, Digest]]:
    """Each merged entry, the person that it counts as, and its first night, which tells it from others of its name."""
    roster = crew.roster
    first_nights = {player: digest for digest in reversed(roster.digests) for player in digest.players}
    return [(roster.players[p], roster.people[person], first_nights[p]) for p, person in roster.aliases.items()]


def _other_devices(crew: Crew) -> list[Listed]:
    owners = {player.id: f"{player.name}’s phone" for player in crew.roster.players.values()}
    others = [member for member in access.members(services().database, crew.id) if member.device != device_id()]
    return [listed(member, crew.id, crew.id, owners.get(member.who, "")) for member in others]
