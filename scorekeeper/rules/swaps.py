"""The card swap: who owes what, and whether they gave it."""

from collections import Counter
from typing import NamedTuple

from .cards import JOKER, height, read_cards, say_ranks, say_set
from .errors import BadInput
from .names import check_head_count
from .settings import Settings
from .titles import GIVERS
from .words import capital, count, listed


class SwapRuling(NamedTuple):
    size: int
    owed: tuple[str, ...] | None  # Ranks, best first. None where any cards will do.
    protected: tuple[str, ...]
    why: str
    rule: str  # The rulebook entry that decides it.
    fair: bool | None = None  # None until what was given is known.
    verdict: str = ""

    @property
    def text(self) -> str:
        return f"{self.verdict} {self.why}".strip()


def swap_size(settings: Settings, players: int, giver: str) -> int:
    size = {"none": 0, "one": 1, "two": 2, "two-from-six": 2 if players >= 6 else 1}[settings.swap]
    if not giver.startswith("vice"):
        return size
    return int(size > 0 and settings.vice_swap != "none" and players >= int(settings.vice_swap))


def judge_swap(
    settings: Settings, players: int, hand: str, giver: str = "asshole", gave: str | None = None
) -> SwapRuling:
    """Work out what a hand owes and, given what it gave, whether that was fair. Raises BadInput."""
    check_head_count(players)
    if giver not in GIVERS:
        raise BadInput(f"The giver is one of {', '.join(GIVERS)}, not “{giver[:40]}”.")
    held = _best_first(settings, hand)
    ruling = _owed(settings, held, giver, swap_size(settings, players, giver))
    if gave is None:
        return ruling
    given = _best_first(settings, gave)
    fault = _fault(settings, ruling, held, given, giver)
    return ruling._replace(fair=not fault, verdict=fault or f"Giving {say_ranks(given) or 'nothing'} is fair.")


def _worth(settings: Settings, rank: str) -> float:
    return height("A") + 0.5 if rank == JOKER and settings.jokers == "wild" else height(rank)


def _best_first(settings: Settings, text: str) -> tuple[str, ...]:
    ranks = [card.rank for card in read_cards(text)]
    if JOKER in ranks and settings.jokers == "none":
        raise BadInput("There is a joker in those cards, and this game has none.")
    return tuple(sorted(ranks, key=lambda rank: -_worth(settings, rank)))


def _owed(settings: Settings, hand: tuple[str, ...], giver: str, size: int) -> SwapRuling:
    if size == 0:
        rule = "swap" if settings.swap == "none" else "vice-swap"
        return SwapRuling(0, (), (), "That player swaps nothing at this table.", rule)
    if len(hand) < size:
        raise BadInput(f"That player gives {count(size, 'card')}, so the hand needs at least that many.")
    cards = "card" if size == 1 else "two cards"
    if GIVERS[giver] >= 0:
        if settings.give_back == "any":
            return SwapRuling(size, None, (), f"Any {cards} will do.", "give-back")
        why = f"The hand owes {say_ranks(hand[-size:])}, its lowest {cards}."
        return SwapRuling(size, hand[-size:], (), why, "give-back")
    sets = {r: n for r, n in Counter(hand).items() if settings.protect_sets and n > size and r != JOKER}
    loose = [rank for rank in hand if rank not in sets]
    protected = [rank for rank in hand if rank in sets]
    short = max(size - len(loose), 0)
    owed = tuple(sorted(loose[:size] + protected[:short], key=hand.index))
    if short:
        why = "as too few cards are outside its sets and the rest come from the highest"
    elif sets:
        why = f"its best {cards} after setting aside {listed(say_set(rank, n) for rank, n in sets.items())}"
    else:
        why = f"its best {cards}"
    return SwapRuling(size, owed, tuple(protected[short:]), f"The hand owes {say_ranks(owed)}, {why}.", "protect-sets")


def _fault(settings: Settings, ruling: SwapRuling, hand: tuple[str, ...], given: tuple[str, ...], giver: str) -> str:
    if len(given) != ruling.size:
        return f"The swap is {count(ruling.size, 'card')}, not {len(given)}."
    if missing := Counter(given) - Counter(hand):
        return f"{capital(say_ranks(missing.elements()))} did not come from that hand."
    if ruling.owed is None:
        return ""
    if GIVERS[giver] >= 0:
        return "" if given == ruling.owed else f"Giving {say_ranks(given)} keeps a lower card."
    if any(_worth(settings, a) < _worth(settings, b) for a, b in zip(given, ruling.owed, strict=True)):
        return f"Giving {say_ranks(given)} holds back a better card."
    return ""
