"""A period's table: who finished best, among those who played enough of it."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from scorekeeper.night.reports.standings import Standing, ranked

from .careers import Career, careers
from .people import Roster
from .seasons import Period

ALWAYS_ENOUGH_ROUNDS = 30


class League(NamedTuple):
    period: Period
    ranked: list[Career]  # Best average finish first. Each one's `total` has its `position`, which equals share.
    unranked: list[Career]  # Those who played fewer rounds than the minimum.
    minimum: int

    @property
    def leaders(self) -> list[Career]:
        return [career for career in self.ranked if career.total.leads]

    @property
    def champions(self) -> list[Career]:
        """Nobody until the period is over, and more than one only on a tie."""
        return self.leaders if self.period.is_over else []


def league(roster: Roster, period: Period) -> League:
    """The minimum is half the rounds of whoever played most, and never above ALWAYS_ENOUGH_ROUNDS."""
    played = {person: career for person, career in careers(roster, period.digests).items() if career.nights}
    totals = sorted((career.total for career in played.values()), key=average_finish, reverse=True)
    minimum = min(ALWAYS_ENOUGH_ROUNDS, ceil(max((total.rounds for total in totals), default=0) / 2))
    enough = ranked([total for total in totals if total.rounds >= minimum], average_finish)
    too_few = [total for total in totals if total.rounds < minimum]
    return League(period, [played[t.player] for t in enough], [played[t.player] for t in too_few], minimum)


def average_finish(total: Standing) -> Fraction:
    """Rounded, so that the order in which floats were added cannot break a tie."""
    return Fraction(round(total.beaten / total.rounds * 10**9), 10**9)
