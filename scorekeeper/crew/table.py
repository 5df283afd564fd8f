"""The crew's all-time table, records and rating trend, shaped for its pages."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.night.reports.standings import ranked
from scorekeeper.night.state import Points

from .careers import Career, careers
from .people import Roster
from .ratings import PROVISIONAL_ROUNDS, Skill

Skills = Sequence[dict[str, Skill]]


class Row(NamedTuple):
    career: Career
    rating: int
    change: int  # Over the crew's latest night with a round in it.
    provisional: bool


class Trend(NamedTuple):
    ratings: list[int]
    points: str  # For a polyline in a 100 by 40 box.


def rows(roster: Roster, skills: Skills) -> list[Row]:
    """By points, with ties sharing a position."""
    by_person = careers(roster)
    played = [after for after, digest in zip(skills, roster.digests, strict=True) if digest.finishes]
    before, after = [{}, {}, *played][-2:]
    table = []
    for total in ranked([career.total for career in by_person.values() if career.nights], lambda total: total.points):
        rating = after.get(total.player, Skill()).rating
        change = rating - before.get(total.player, Skill()).rating
        table.append(Row(by_person[total.player], rating, change, total.rounds < PROVISIONAL_ROUNDS))
    return table


def records(table: list[Row]) -> list[tuple[str, Points, list[str]]]:
    figures: dict[str, Callable[[Career], Points]] = {
        "Most nights won": lambda career: career.nights_won,
        "Most points in a night": lambda career: career.best_night,
        "Most rounds won": lambda career: career.total.presidencies,
        "Longest reign": lambda career: career.total.longest_streak,
        "Longest run in the hat": lambda career: career.total.longest_last_streak,
    }
    everyone = [row.career for row in table]
    return [
        (title, best, [career.player.name for career in everyone if figure(career) == best])
        for title, figure in figures.items()
        if (best := max(map(figure, everyone), default=0))
    ]


def trend(skills: Skills, player: str) -> Trend:
    """A newcomer's rating, then the player's after each night that they played."""
    ratings = [skill.rating for skill, _ in groupby([Skill(), *(after[player] for after in skills if player in after)])]
    low, span, steps = min(ratings), max(max(ratings) - min(ratings), 1), max(len(ratings) - 1, 1)
    points = (f"{100 * at / steps:.1f},{38 - 36 * (rating - low) / span:.1f}" for at, rating in enumerate(ratings))
    return Trend(ratings, " ".join(points))
