"""Skill ratings from finishing orders, by the Plackett-Luce model."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_ROUNDS = 20
_MODEL = PlackettLuce(beta=12)  # About three times the default, since the deal decides so much of a round.


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The estimate on a scale where a newcomer has 1000."""
        return round(1000 + 20 * (self.mu - _MODEL.mu))


def rate(skills: Mapping[str, Skill], orders: Iterable[Sequence[str]]) -> dict[str, Skill]:
    """Everyone's skill after these further rounds."""
    after = dict(skills)
    for places in orders:
        if len(places) > 1:
            teams = _MODEL.rate([[_MODEL.rating(*after.get(player, Skill()))] for player in places])
            after |= {player: Skill(team[0].mu, team[0].sigma) for player, team in zip(places, teams, strict=True)}
    return after
