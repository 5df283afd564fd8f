"""A night as a file to keep: JSON of everything, or a spreadsheet of results and drinks."""

import csv
import io
from collections.abc import Iterator

from flask import Blueprint, Response

from scorekeeper.clock import day
from scorekeeper.night.actions.drinks import MEASURES
from scorekeeper.night.state import Night, Round
from scorekeeper.pacing import paced
from scorekeeper.rules.points import points_by_place
from scorekeeper.service.transfer import export_night
from scorekeeper.web.access.gate import current_visit, needs
from scorekeeper.web.services import services

blueprint = Blueprint("downloads", __name__, url_prefix="/n/<night_id>")


@blueprint.get("/night.json")
@needs("watcher")
def as_json(night_id: str) -> Response:
    return _attachment(
        export_night(services().nights, night_id, current_visit().ledger.seq), "json", "application/json"
    )


@blueprint.get("/night.csv")
@needs("watcher")
def as_csv(night_id: str) -> Response:
    text = io.StringIO()
    csv.writer(text).writerows(paced(_rows(current_visit().ledger.night)))
    return _attachment(text.getvalue().encode("utf-8-sig"), "csv", "text/csv")  # Excel needs the mark for accents.


def _attachment(content: bytes, ending: str, mimetype: str) -> Response:
    name = "-".join(["president", *day(current_visit().ledger.night.started_at).lower().split()[1:]])
    return Response(
        content, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}.{ending}"}
    )


def _rows(night: Night) -> Iterator[list[object]]:
    """One row for each player in each round. The unfinished round has only its penalties."""
    measures = list(MEASURES) if night.settings.drinks else ["marks"] * bool(night.rules)
    yield ["Round", "Player", "Place", "Title", "Points", "Status", *map(str.title, measures)]
    unfinished = Round(night.current.id, (), night.settings, night.current.tally)
    for number, played in enumerate((*night.rounds, unfinished), 1):
        size = len(played.places)
        status = "unfinished" if played is unfinished else "struck out" if played.struck else "scored"
        points = [0] * size if played.struck else points_by_place(played.settings, size)
        titles = night.settings.ladder.for_table(size)
        results = {p: [at + 1, _as_text(titles[at]), points[at]] for at, p in enumerate(played.places)}
        tallies = [played.tally.get(measure, {}) for measure in measures]
        for player in dict.fromkeys([*played.places, *(player for tally in tallies for player in tally)]):
            penalties = [tally.get(player, 0) for tally in tallies]
            yield [number, _as_text(night.players[player].name), *results.get(player, [""] * 3), status, *penalties]


def _as_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else text
