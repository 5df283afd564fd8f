"""Skill ratings from finishing orders, by the Bradley-Terry model."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from scorekeeper.night.state import Finish

PROVISIONAL_ROUNDS = 20
# The pairwise model weighs a win and a last place alike; Plackett-Luce takes far more for the one than it gives for the
# other. Beta is five times the default, since the deal decides so much of a round.
_MODEL = BradleyTerryFull(beta=20)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The estimate on a scale where a newcomer has 1000."""
        return round(1000 + 10 * (self.mu - _MODEL.mu))


def rate(skills: Mapping[str, Skill], finishes: Iterable[Finish]) -> dict[str, Skill]:
    """Everyone's skill after these further rounds. A shared place is a tie."""
    teams: dict[str, list[BradleyTerryFullRating]] = {}  # Of one each, and slow to make, so kept between rounds.
    for finish in finishes:
        if len(finish.places) > 1:
            before = [teams.get(player) or [_MODEL.rating(*skills.get(player, Skill()))] for player in finish.places]
            ranks = [float(position) for position in finish.positions.values()] if finish.shared else None
            teams |= dict(zip(finish.places, _MODEL.rate(before, ranks), strict=True))
    return {**skills, **{player: Skill(team[0].mu, team[0].sigma) for player, team in teams.items()}}
