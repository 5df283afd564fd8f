"""A crew's nights added up, person by person."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scorekeeper.night.events import Person
from scorekeeper.night.reports.standings import Standing
from scorekeeper.night.state import Points

from .digest import Digest
from .people import Roster


@dataclass(slots=True)
class Career:
    player: Person
    nights: int = 0
    nights_won: int = 0
    best_night: Points = 0
    total: Standing = field(default_factory=lambda: Standing(""))


def points_in(roster: Roster, digest: Digest) -> dict[str, Points]:
    """For each person who played a round that night."""
    points: dict[str, Points] = {}
    for row in digest.standings:
        if row.rounds:
            person = roster.person[row.player]
            points[person] = points.get(person, 0) + row.points
    return points


def leaders(points: dict[str, Points]) -> list[str]:
    best = max(points.values(), default=0)
    return [person for person, scored in points.items() if scored == best]


def careers(roster: Roster, digests: Iterable[Digest] | None = None) -> dict[str, Career]:
    """Over these nights, or all. Rounds count as they are played. A night is won only once it has ended."""
    found = {person: Career(player, total=Standing(person)) for person, player in roster.people.items()}
    for digest in roster.digests if digests is None else digests:
        for row in digest.standings:
            _add(found[roster.person[row.player]].total, row)
        points = points_in(roster, digest)
        for person, scored in points.items():
            found[person].nights += 1
            found[person].best_night = max(found[person].best_night, scored)
        for person in leaders(points) if digest.ended else ():
            found[person].nights_won += 1
    return found


def _add(total: Standing, night: Standing) -> None:
    total.points += night.points
    total.rounds += night.rounds
    total.presidencies += night.presidencies
    total.last_places += night.last_places
    total.beaten += night.beaten
    total.longest_streak = max(total.longest_streak, night.longest_streak)
    total.longest_last_streak = max(total.longest_last_streak, night.longest_last_streak)
