"""The night's winners and awards. An award is given only where it was earned, and none is for drinking."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.night.state import Night
from scorekeeper.rules.words import count

from .standings import Standing, counted


class Award(NamedTuple):
    title: str
    players: list[str]
    detail: str


def winners(rows: list[Standing]) -> list[Standing]:
    return [row for row in rows if row.leads]


def awards(night: Night, rows: list[Standing]) -> list[Award]:
    titles = night.settings.ladder
    comebacks: Counter[str] = Counter()
    falls: dict[str, int] = {}
    for before, after in pairwise(finished.places for finished in counted(night.rounds)):
        comebacks[after[0]] += before[-1] == after[0]
        was = {player: place for place, player in enumerate(before)}
        for place, player in enumerate(after):
            if place - was.get(player, place) > falls.get(player, 0):
                falls[player] = place - was[player]
    reign, reigning = _most({row.player: row.longest_streak for row in rows}, at_least=2)
    times, risen = _most(comebacks, at_least=1)
    fall, fallen = _most(falls, at_least=2)
    stuck, hatted = _most({row.player: row.longest_last_streak for row in rows}, at_least=2)
    every = [
        Award("Longest reign", reigning, f"{reign} wins in a row"),
        Award(
            "Rags to riches",
            risen,
            f"{titles.asshole} to {titles.president} in one round" + f", {times} times" * (times > 1),
        ),
        Award("Hardest fall", fallen, f"down {count(fall, 'place')} in one round"),
        Award("Suits the hat", hatted, f"last in {stuck} rounds running"),
    ]
    return [award for award in every if award.players]


def _most(scores: dict[str, int], at_least: int) -> tuple[int, list[str]]:
    best = max(scores.values(), default=0)
    return best, [player for player, score in scores.items() if score == best >= at_least]
