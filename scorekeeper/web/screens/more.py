"""A night's menu, where its host also answers another crew's request for the night."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from scorekeeper.crew.digest import Digest
from scorekeeper.store import directory, moves
from scorekeeper.store.moves import Move
from scorekeeper.web.services import Services

from .view import Context, Screen, View


class Described(NamedTuple):
    move: Move
    digest: Digest
    to_name: str


def described(app: Services, listed: Iterable[Move]) -> list[Described]:
    listed = list(listed)
    nights = {night.id: night for night in directory.nights_in(app.database, [move.night_id for move in listed])}
    names = {crew: app.crews.load(crew).name for crew in {move.to_crew for move in listed}}
    return [Described(m, app.crews.digest(nights[m.night_id]), names[m.to_crew]) for m in listed]


def leaving(app: Services, crews: Collection[str]) -> list[Described]:
    """The nights that these crews have been asked for, or have given to a crew that is not among them."""
    listed = moves.concerning(app.database, crews) if crews else []
    return described(app, (m for m in listed if m.from_crew in crews and not (m.is_made and m.to_crew in crews)))


def _more(view: View) -> Context:
    listed = leaving(view.app, [view.visit.crew_id]) if view.visit.role == "host" else []
    return {"requests": [each for each in listed if each.move.night_id == view.visit.night_id]}


SCREENS = [Screen("more", "More", _more)]
