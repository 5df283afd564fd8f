"""Skill ratings from finishing orders, by the Bradley-Terry model. `docs/crews.md` gives the method and its figures."""

from collections.abc import Iterable, Mapping
from math import sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from scorekeeper.night.state import Finish

PROVISIONAL_ROUNDS = 20
# The pairwise model weighs a win and a last place alike. Beta is high since the deal decides so much of a round. With
# a gamma of 1 and no tau, each round makes a rating surer, so that an old hand's rating moves less than a newcomer's.
_MODEL = BradleyTerryFull(beta=25, tau=0, gamma=lambda *_: 1.0)
_USUAL_OPPONENTS = 5


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    rounds: int = 0

    @property
    def rating(self) -> int:
        """The estimate on a scale where a newcomer has 1000."""
        return round(1000 + 10 * (self.mu - _MODEL.mu))

    @property
    def is_provisional(self) -> bool:
        return self.rounds < PROVISIONAL_ROUNDS


NEWCOMER = Skill()


class _Entrants(list[list[BradleyTerryFullRating]]):
    def __deepcopy__(self, memo: object) -> "_Entrants":
        """The model copies its input to spare it, which is most of its work. These are set afresh for each round."""
        return self


def rate(skills: Mapping[str, Skill], night: Iterable[Finish]) -> dict[str, Skill]:
    """The skills of those who played one more night. A shared place is a tie."""
    after: dict[str, Skill] = {}
    teams: list[list[BradleyTerryFullRating]] = []  # Of one each, and slow to make, so used again in every round.
    for finish in night:
        if not (opponents := len(finish.places) - 1):
            continue
        teams += [[_MODEL.rating()] for _ in finish.places[len(teams) :]]
        # The model counts each opponent as a separate game. This makes a round weigh the same at any size of table.
        weight = sqrt(_USUAL_OPPONENTS / opponents)
        before = [after.get(player) or skills.get(player, NEWCOMER) for player in finish.places]
        for skill, (entrant,) in zip(before, teams, strict=False):
            entrant.mu, entrant.sigma = skill.mu, skill.sigma * weight
        positions = [float(position) for position in finish.positions.values()] if finish.shared else None
        rated = _MODEL.rate(_Entrants(teams[: opponents + 1]), positions)
        for player, skill, (entrant,) in zip(finish.places, before, rated, strict=True):
            after[player] = Skill(entrant.mu, entrant.sigma / weight, skill.rounds + 1)
    return after
