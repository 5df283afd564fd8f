"""How the standings changed along the way, in few enough stages for a small chart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from scorekeeper.night.state import Points, Round

from .standings import tot_up

MOST_STAGES = 12


class Stage(NamedTuple):
    after: int  # So many rounds, or nights.
    heights: dict[str, float]  # From 0 at the top, for those who have played by then. Equals get their rows' mean.


def stops(steps: int) -> list[int]:
    """Every step from 1, or an even spread of them with the first and the last."""
    if steps <= MOST_STAGES:
        return list(range(1, steps + 1))
    return [1 + ceil(at * (steps - 1) / (MOST_STAGES - 1)) for at in range(MOST_STAGES)]


def stage(after: int, scores: Mapping[str, Points]) -> Stage:
    height: dict[Points, float] = {}
    above = 0
    for score, level in sorted(Counter(scores.values()).items(), reverse=True):
        height[score] = above + (level - 1) / 2
        above += level
    return Stage(after, {player: height[score] for player, score in scores.items()})


def of_rounds(rounds: Sequence[Round]) -> list[Stage]:
    points: dict[str, Points] = {}
    stages, done = [], 0
    for stop in stops(len(rounds)):
        for player, row in tot_up(rounds[done:stop]).items():
            points[player] = points.get(player, 0) + row.points
        stages.append(stage(stop, points))
        done = stop
    return stages
