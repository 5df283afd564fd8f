"""The finish line: whether it has been reached, and who wins if the night ends there."""

from typing import NamedTuple

from cachetools import LRUCache, cached

from scorekeeper.night.state import Night, Points, Round
from scorekeeper.rules.words import count, listed

from .standings import counted, figure, tot_up


class Reached(NamedTuple):
    winners: list[str]
    sentence: str


def finish_line(night: Night) -> Reached | None:
    """It follows from the rounds as they stand, so a correction decides it again."""
    if (line := night.settings.finish) is None:
        return None
    _, rounds, best, winners = _lead(night.rounds)
    if (rounds if line.unit == "rounds" else best) < line.target:
        return None
    names = listed(map(night.name, winners))
    score = "1 point" if best == 1 else f"{figure(best)} points"
    if len(winners) > 1:
        return Reached(winners, f"{names} share the win, with {score} each after {count(rounds, 'round')}.")
    return Reached(winners, f"{names} wins, with {score} after {count(rounds, 'round')}.")


# Most taps change no round. The rounds are kept in the value, so their id is not reused.
@cached(LRUCache(512), key=id)
def _lead(rounds: tuple[Round, ...]) -> tuple[tuple[Round, ...], int, Points, list[str]]:
    scored = counted(rounds)
    rows = tot_up(scored).values()
    best = max((row.points for row in rows), default=0)
    return rounds, len(scored), best, [row.player for row in rows if row.points == best]
