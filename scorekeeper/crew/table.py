"""The crew's ratings, records and rating trend, shaped for its pages."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.night.state import Points

from .careers import Career
from .digest import Digest
from .people import Roster
from .ratings import NEWCOMER, Skill

Skills = Sequence[dict[str, Skill]]


class Rating(NamedTuple):
    skill: Skill
    change: int  # Over the latest night with a round in it.


class Trend(NamedTuple):
    ratings: list[int]
    points: str  # For a polyline in a 100 by 40 box.


def ratings(roster: Roster, skills: Skills, nights: Sequence[Digest]) -> dict[str, Rating]:
    """Everyone's rating as the last of these nights left it."""
    keys = {digest.key for digest in nights if digest.finishes}
    last = max((index for index, digest in enumerate(roster.digests) if digest.key in keys), default=None)
    after = {} if last is None else skills[last]
    before = skills[last - 1] if last else {}
    return {
        player: Rating(skill, skill.rating - before.get(player, NEWCOMER).rating) for player, skill in after.items()
    }


def records(everyone: list[Career]) -> list[tuple[str, Points, list[str]]]:
    figures: dict[str, Callable[[Career], Points]] = {
        "Most nights won": lambda career: career.nights_won,
        "Most points in a night": lambda career: career.best_night,
        "Most rounds won": lambda career: career.total.presidencies,
        "Longest reign": lambda career: career.total.longest_streak,
        "Longest run in the hat": lambda career: career.total.longest_last_streak,
    }
    return [
        (title, best, [career.player.name for career in everyone if figure(career) == best])
        for title, figure in figures.items()
        if (best := max(map(figure, everyone), default=0))
    ]


def trend(skills: Skills, player: str) -> Trend:
    """A newcomer's rating, then the player's after each night that they played."""
    history = [NEWCOMER, *(after[player] for after in skills if player in after)]
    ratings = [skill.rating for skill, _ in groupby(history)]
    low, span, steps = min(ratings), max(max(ratings) - min(ratings), 1), max(len(ratings) - 1, 1)
    points = (f"{100 * at / steps:.1f},{38 - 36 * (rating - low) / span:.1f}" for at, rating in enumerate(ratings))
    return Trend(ratings, " ".join(points))
