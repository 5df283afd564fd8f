"""The pile, and what follows from the plays on it: its top, its run, a flip and a lock."""

from collections import Counter

from .cards import JOKER, SUITS, Cards, real_cards
from .errors import SuitsNeeded
from .plays import Play
from .verdicts import Verdict

Pile = tuple[Play, ...]


def top_of(pile: Pile) -> Play | None:
    return next((play for play in reversed(pile) if not play.see_through), None)


def run_of(pile: Pile, play: Play) -> int:
    """How many cards lie one after another on top of the pile that this play would match."""
    run = 0
    for under in reversed(pile):
        if under.see_through:
            continue
        if play.is_sequence or not under.is_set_of(play.rank):
            break
        run += under.size
    return run


def is_flipped(pile: Pile) -> bool:
    return any(play.flips for play in pile)


def is_upside_down(pile: Pile, revolution: bool) -> bool:
    """A revolution or a flip turns the order over, and both together turn it back."""
    return revolution != is_flipped(pile)


def lock_of(pile: Pile) -> Play | None:
    """The play whose suits bind the trick."""
    return next((play for play in pile if play.locks), None)


def fits_the_lock(lock: Play, play: Play) -> bool:
    """Raises SuitsNeeded where some suits would fit and others would not."""
    if play.size != lock.size:
        return False
    if not real_cards(play.cards):
        return True
    wanted, played = _suits(lock.cards), _suits(play.cards)
    if wanted[None]:
        raise SuitsNeeded(lock.cards, play.cards)
    if any(played[suit] > wanted[suit] for suit in SUITS):
        return False
    if any(played[suit] + played[None] > wanted[suit] for suit in SUITS):
        raise SuitsNeeded(play.cards)
    return True


def have_the_same_suits(top: Play, play: Play) -> bool | None:
    """Whether these two would lock a trick. None where that turns on a suit which was not given."""
    if top.size != play.size or top.has_joker or play.has_joker:
        return False
    theirs, ours = _suits(top.cards), _suits(play.cards)
    if sum(max(theirs[suit], ours[suit]) for suit in SUITS) > play.size:
        return False
    return None if theirs[None] or ours[None] else True


def _suits(cards: Cards) -> Counter[str | None]:
    return Counter(card.suit for card in real_cards(cards))


def beyond_the_decks(pile: Pile, cards: Cards, decks: int) -> Verdict | None:
    seen = [card.rank for play in pile for card in play.cards] + [card.rank for card in cards]
    for rank in dict.fromkeys(card.rank for card in cards):
        most = decks * (2 if rank == JOKER else 4)
        if (found := seen.count(rank)) > most:
            return Verdict("too-many-cards", (rank,) * found, (rank,) * most, decks)
    return None
