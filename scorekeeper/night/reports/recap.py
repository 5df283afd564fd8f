"""The night's winners and awards. An award is given only where it was earned, and none is for drinking."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple

from scorekeeper.night.state import Night, Round
from scorekeeper.rules.words import count

from .looks import Look, named
from .standings import Standing, counted, figure


class Award(NamedTuple):
    title: str
    players: list[str]
    detail: str


class Billing(NamedTuple):
    """The top or the bottom title, and who holds it over a whole night or season."""

    duty: Literal["crown", "hat"]
    title: str
    players: list[str]
    detail: str


def winners(rows: list[Standing]) -> list[Standing]:
    return [row for row in rows if row.leads]


def losers(rows: list[Standing]) -> list[Standing]:
    """Those with the fewest points a round, so that nobody is last for coming late.

    It takes half as many rounds as anyone played, and no winner is among them.
    """
    most = max((row.rounds for row in rows), default=0)
    regulars = [row for row in rows if row.rounds and 2 * row.rounds >= most and not row.leads]
    form = {row.player: (Fraction(row.points, row.rounds), -row.rounds) for row in regulars}
    return [row for row in regulars if form[row.player] == min(form.values())]


def billings(night: Night, rows: list[Standing]) -> list[Billing]:
    titles, when = night.settings.ladder, "of the night" if night.ended else "so far"
    billed = []
    if best := winners(rows):
        billed.append(Billing("crown", f"{titles.president} {when}", [row.player for row in best], winning_score(best)))
    if worst := losers(rows):
        billed.append(Billing("hat", f"{titles.asshole} {when}", [row.player for row in worst], winning_score(worst)))
    return billed


def headline(leaders: Sequence[Look], is_decided: bool) -> str:
    if len(leaders) == 1:
        return f"{named(leaders)} wins" if is_decided else f"{named(leaders)} leads"
    return f"{named(leaders)} share the win" if is_decided else f"{named(leaders)} share the lead"


def winning_score(best: list[Standing]) -> str:
    """The rounds are the winner's own, so they go unsaid where winners played different numbers of them."""
    points = "1 point" if best[0].points == 1 else f"{figure(best[0].points)} points"
    if len({row.rounds for row in best}) > 1:
        return f"{points} each"
    rounds = count(best[0].rounds, "round")
    return f"{points} from {rounds}" if len(best) == 1 else f"{points} each from {rounds}"


def awards(night: Night, rows: list[Standing]) -> list[Award]:
    titles, rounds = night.settings.ladder, counted(night.rounds)
    reign, reigning = most_of({row.player: row.longest_streak for row in rows}, at_least=2)
    times, risen = most_of(_comebacks(rounds), at_least=1)
    fall, fallen = most_of(_falls(rounds), at_least=2)
    stuck, hatted = most_of({row.player: row.longest_last_streak for row in rows}, at_least=2)
    rise = f"{titles.asshole} to {titles.president} in one round"
    every = [
        Award("Longest reign", reigning, f"{reign} wins in a row"),
        Award("Rags to riches", risen, f"{rise}, {times} times" if times > 1 else rise),
        Award("Hardest fall", fallen, f"down {count(fall, 'place')} in one round"),
        Award("Suits the hat", hatted, f"last in {stuck} rounds running"),
    ]
    return [award for award in every if award.players]


def _comebacks(rounds: list[Round]) -> Counter[str]:
    """How often each player won a round that they began as its Asshole."""
    comebacks: Counter[str] = Counter()
    for before, finished in zip([None, *rounds], rounds, strict=False):
        winner, order = finished.places[0], finished.pecking_order(before)
        if order and order.places[-1] == winner and winner not in order.shared:
            comebacks[winner] += 1
    return comebacks


def _falls(rounds: list[Round]) -> dict[str, int]:
    """Each player's longest drop from one round to the next, among those who played both, and as far as is known."""
    falls: dict[str, int] = {}
    for before, after in pairwise(rounds):
        both = set(before.places).intersection(after.places)
        was, now = _spans(before, both), _spans(after, both)
        for player in now:
            falls[player] = max(falls.get(player, 0), now[player][0] - was[player][-1])
    return falls


def _spans(finished: Round, among: set[str]) -> dict[str, list[int]]:
    """The places among these players that each may have taken: one, unless it is shared."""
    places = {player: place for place, player in enumerate(p for p in finished.places if p in among)}
    shared = [place for player, place in places.items() if player in finished.shared]
    return {player: shared if player in finished.shared else [place] for player, place in places.items()}


def most_of(scores: Mapping[str, int], at_least: int) -> tuple[int, list[str]]:
    best = max(scores.values(), default=0)
    return best, [player for player, score in scores.items() if score == best >= at_least]
