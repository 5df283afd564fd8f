"""Files to keep: a night or a crew as JSON, or a night's results and drinks as a spreadsheet."""

import csv
import io
from collections.abc import Iterator

from flask import Blueprint, Response

from scorekeeper.clock import day, now, time_of_day
from scorekeeper.night.reports.penalties import UNITS
from scorekeeper.night.reports.standings import figure
from scorekeeper.night.state import Night, Round, titles_for
from scorekeeper.night.tally import Column, Measure, counted
from scorekeeper.pacing import paced
from scorekeeper.service.files import export_crew, export_night
from scorekeeper.store import directory
from scorekeeper.web.access.gate import current_admission, current_visit, needs
from scorekeeper.web.services import services

blueprint = Blueprint("downloads", __name__)


@blueprint.get("/n/<night_id>/night.json")
@needs("watcher", even_if_damaged=True)
def as_json(night_id: str) -> Response:
    exported = export_night(services().nights, night_id, current_admission().head)
    return _attachment(f"{_name_of(night_id)}.json", exported, "application/json")


@blueprint.get("/n/<night_id>/night.csv")
@needs("watcher")
def as_csv(night_id: str) -> Response:
    text = io.StringIO()
    csv.writer(text).writerows(paced(_rows(current_visit().ledger.night)))
    content = text.getvalue().encode("utf-8-sig")  # The mark is for Excel.
    return _attachment(f"{_name_of(night_id)}.csv", content, "text/csv")


@blueprint.get("/c/<crew_id>/crew.json")
@needs("host")
def of_crew(crew_id: str) -> Response:
    crews = services().crews
    return _attachment(
        f"president-crew-{_date(now())}.json", export_crew(crews, crews.load(crew_id)), "application/json"
    )


def _name_of(night_id: str) -> str:
    digest = services().crews.digest(directory.nights_in(services().database, [night_id])[0])
    return f"president-{_date(digest.started_at, digest.utc_offset)}"


def _date(at: int, utc_offset: int | None = None) -> str:
    return "-".join([*day(at, utc_offset).lower().split()[1:], time_of_day(at, utc_offset).replace(":", "")])


def _attachment(name: str, content: bytes, mimetype: str) -> Response:
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"})


def _measures(night: Night) -> list[Measure]:
    """Whatever was recorded keeps its column, whatever the house rules are now."""
    if night.settings.drinks or any(column.measure != "marks" for column in night.tally):
        return list(UNITS)
    return ["marks"] if night.rules or night.tally else []


def _rows(night: Night) -> Iterator[list[object]]:
    """One row for each player in each round. The unfinished round has only its penalties."""
    measures = _measures(night)
    yield ["Round", "Player", "Place", "Title", "Points", "Status", *map(str.title, measures)]
    unfinished = Round(night.current.id, (), (), night.settings, tally=night.current.tally)
    for number, played in enumerate((*night.rounds, unfinished), 1):
        status = "unfinished" if played is unfinished else "struck out" if played.struck else "scored"
        results = _results(night, played)
        penalised = [player for measure in measures for player in played.tally.get(Column(measure), ())]
        for player in dict.fromkeys([*played.places, *penalised]):
            penalties = [counted(played.tally, player, measure) for measure in measures]
            yield [number, _as_text(night.players[player].name), *results.get(player, [""] * 3), status, *penalties]


def _results(night: Night, played: Round) -> dict[str, list[str]]:
    """Place, title and points. A shared place is the mean of those that are shared."""
    titles, positions = titles_for(night.settings, played.finish), played.finish.positions
    return {
        player: [figure(positions[player] + 1), _as_text(titles[player]), "0" if played.struck else figure(points)]
        for player, points in zip(played.places, played.scores, strict=True)
    }


def _as_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else text
