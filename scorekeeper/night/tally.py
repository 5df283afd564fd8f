"""Counts of drinks and marks, by player."""

from typing import Literal, NamedTuple

from .events import Cause

Measure = Literal["drinks", "marks", "chugs", "waterfalls", "given"]


class Column(NamedTuple):
    measure: Measure
    cause: Cause | None = None  # None for all causes together.


Tally = dict[Column, dict[str, int]]


def counted(tally: Tally, player: str, measure: Measure, cause: Cause | None = None) -> int:
    column = tally.get(Column(measure, cause))
    return column.get(player, 0) if column else 0


def plus(tally: Tally, added: Tally) -> Tally:
    """A new tally, which shares the columns that did not change."""
    tally = dict(tally)
    for column, amounts in added.items():
        tally[column] = counts = dict(tally.get(column, ()))
        for player, amount in amounts.items():
            counts[player] = counts.get(player, 0) + amount
    return tally
