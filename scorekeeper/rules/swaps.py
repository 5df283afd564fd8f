"""The card swap: who owes what, and whether they gave it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from .cards import JOKER, Card, Ranks, rank_name
from .deal import hand_sizes
from .errors import BadInput
from .names import check_head_count
from .notation import read_cards
from .piles import beyond_the_decks
from .plays import jokers_alone
from .settings import Settings
from .swap_rulings import SwapReason, SwapRuling
from .titles import GIVERS
from .words import count


def swap_size(settings: Settings, players: int, giver: str) -> int:
    if settings.swap == "none":
        return 0
    if giver in ("vice-asshole", "vice-president"):
        return 1 if settings.vice_swap != "none" and players >= int(settings.vice_swap) else 0
    if settings.swap == "two-from-six":
        return 2 if players >= 6 else 1
    return 2 if settings.swap == "two" else 1


def gives_back(giver: str) -> bool:
    """Whether this is the higher player of the two."""
    return GIVERS[giver] >= 0


def judge_swap(
    settings: Settings,
    players: int,
    hand: str,
    giver: str = "asshole",
    gave: str | None = None,
    *,
    whole: bool = True,
    decks: int | None = None,
) -> SwapRuling:
    """Work out what a hand owes and, given what it gave, whether that was fair. Raises BadInput.

    Unless `hand` is the `whole` hand, the cards given count as part of it, and the swap is unfair only where no rest
    of the hand could make it fair. `decks` says which cards exist, and how big that rest can be.
    """
    check_head_count(players)
    if giver not in GIVERS:
        raise BadInput(f"The giver is one of {', '.join(GIVERS)}, not “{giver[:40]}”.")
    held, given = _read(settings, hand), _read(settings, gave or "")
    if not whole:
        held = _best_first(settings, (Counter(held) | Counter(given)).elements())
    if decks and (too_many := beyond_the_decks((), tuple(map(Card, held)), decks)):
        raise BadInput(too_many.text)
    ruling = _owed(settings, held, giver, swap_size(settings, players, giver))._replace(whole=whole)
    if gave is None:
        return ruling
    reason = _reason(settings, ruling, held, given)
    if reason == "held-back" and not whole and settings.protect_sets:
        room = _room(settings, players, decks, len(held))
        for rest in _kindest_rests(settings, held, given):
            fuller = _best_first(settings, held + rest)
            fits = room is None or len(rest) <= room
            if fits and _reason(settings, _owed(settings, fuller, giver, len(given)), fuller, given) == "fair":
                return ruling._replace(given=given, reason="unproven")
    return ruling._replace(given=given, reason=reason)


def _worth(settings: Settings, rank: str) -> float:
    """The swap goes by the ranks as written, whatever the order in force."""
    if rank != JOKER:
        return settings.ranks.index(rank)
    return settings.ranks.index(jokers_alone(settings)) + 0.5 if settings.jokers == "wild" else len(settings.ranks)


def _best_first(settings: Settings, ranks: Iterable[str]) -> Ranks:
    return tuple(sorted(ranks, key=lambda rank: -_worth(settings, rank)))


def _read(settings: Settings, text: str) -> Ranks:
    ranks = [card.rank for card in read_cards(text)]
    if JOKER in ranks and settings.jokers == "none":
        raise BadInput("There is a joker in those cards, and this game has none.")
    for rank in ranks:
        if rank != JOKER and rank not in settings.ranks:
            raise BadInput(f"There are no {rank_name(rank)}s in this pack.")
    return _best_first(settings, ranks)


def _loose(settings: Settings, hand: Ranks, size: int) -> Ranks:
    """The cards that no set protects."""
    held = Counter(hand)
    return tuple(rank for rank in hand if not settings.protect_sets or rank == JOKER or held[rank] <= size)


def _owed(settings: Settings, hand: Ranks, giver: str, size: int) -> SwapRuling:
    if size == 0:
        return SwapRuling(0, "no-swap" if settings.swap == "none" else "no-vice-swap", ())
    if len(hand) < size:
        raise BadInput(f"That player gives {count(size, 'card')}, so the hand needs at least that many.")
    if gives_back(giver):
        if settings.give_back == "any":
            return SwapRuling(size, "any", None)
        return SwapRuling(size, "lowest", hand[-size:])
    loose = _loose(settings, hand, size)
    in_sets = tuple(rank for rank in hand if rank not in loose)
    if (short := size - len(loose)) > 0:
        return SwapRuling(size, "from-a-set", _best_first(settings, loose + in_sets[:short]), in_sets[short:])
    return SwapRuling(size, "best", loose[:size], in_sets)


def _reason(settings: Settings, ruling: SwapRuling, hand: Ranks, given: Ranks) -> SwapReason:
    if len(given) != ruling.size:
        return "wrong-count"
    if Counter(given) - Counter(hand):
        return "not-held"
    if ruling.owed is None:
        return "fair"
    if ruling.debt == "lowest":
        return "fair" if given == ruling.owed else "kept-lower"
    if any(_worth(settings, ours) < _worth(settings, due) for ours, due in zip(given, ruling.owed, strict=True)):
        return "held-back"
    return "fair"


def _room(settings: Settings, players: int, decks: int | None, shown: int) -> int | None:
    """How many more cards the hand could hold. A hand already too big for the deal shows that the deal is unknown."""
    if decks is None:
        return None
    most = max(hand_sizes(settings.overwritten({"decks": str(decks)}), players))
    return most - shown if shown <= most else None


def _kindest_rests(settings: Settings, hand: Ranks, given: Ranks) -> Iterator[Ranks]:
    """If any rest of the hand makes the swap fair, then one of these does, with no more cards.

    More cards help in two ways only. They make sets of the loose cards that are better than the worst one given, but
    perhaps for one rank, which the other card given covers. And low ones are owed in place of a card from a set.
    """
    size = len(given)
    worst = _worth(settings, given[-1])
    better = {rank for rank in _loose(settings, hand, size) if _worth(settings, rank) > worst} - {JOKER}
    pack = settings.ranks if settings.jokers == "none" else _best_first(settings, (*settings.ranks, JOKER))[::-1]
    for spared in (None, *better):
        rest = tuple(rank for rank in better - {spared} for _ in range(size + 1 - hand.count(rank)))
        yield rest
        for low in pack:
            while (hand + rest).count(low) < size and len(_loose(settings, hand + rest, size)) < size:
                rest += (low,)
                yield rest
