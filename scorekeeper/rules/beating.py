"""What beats this: the weakest plays that may go on a pile."""

from collections.abc import Iterator

from .cards import JOKER, Card, Cards, Ranks
from .legality import judge_play
from .piles import Pile, beyond_the_decks, is_upside_down, lock_of, top_of
from .settings import Settings

USUAL_SIZES = 4
_WHATEVER_THE_RANK = ("see-through", "spade-three")


def lowest_answers(
    settings: Settings, pile: Pile, decks: int | None = None, revolution: bool = False
) -> dict[int, Cards]:
    """The weakest legal play of each size that has one, up to four cards or one more than the top."""
    weakest = {size: next(_legal_plays(settings, pile, size, decks, revolution), None) for size in _sizes(pile)}
    return {size: found[0] for size, found in weakest.items() if found}


def answers_worth_knowing(settings: Settings, pile: Pile, decks: int | None, revolution: bool) -> list[Cards]:
    """For each size, the weakest play that wins by its rank, after any weaker one that is legal whatever its rank."""
    answers = []
    for size in _sizes(pile):
        for cards, reason in _legal_plays(settings, pile, size, decks, revolution):
            answers.append(cards)
            if reason not in _WHATEVER_THE_RANK:
                break
    return answers


def _sizes(pile: Pile) -> range:
    top = top_of(pile)
    return range(1, max(USUAL_SIZES, top.size + 1 if top else 0) + 1)


def _legal_plays(
    settings: Settings, pile: Pile, size: int, decks: int | None, revolution: bool
) -> Iterator[tuple[Cards, str]]:
    """One play of each rank that has one, weakest first, with its reason. Only suits that matter are named."""
    top, lock = top_of(pile), lock_of(pile)
    order = settings.ranks[::-1] if is_upside_down(pile, revolution) else settings.ranks
    on_sequence = top is not None and top.is_sequence
    suits: list[str | None] = ["s"] * size  # Spades will do for a sequence, and a lone joker needs them.
    if lock and lock.size == size and not (settings.spade_three and top and top.ranks == (JOKER,)):
        suits = [card.suit for card in lock.cards]
    for ways in _sequences(order, pile, size, decks) if on_sequence else _sets(settings, order, size, decks):
        for cards in ways:
            suited = tuple(c if c.rank == JOKER else c._replace(suit=s) for c, s in zip(cards, suits, strict=True))
            if (verdict := judge_play(settings, pile, suited, decks, revolution)).legal:
                yield suited if lock or on_sequence or verdict.reason == "spade-three" else cards, verdict.reason
                break


def _sets(settings: Settings, order: Ranks, size: int, decks: int | None) -> Iterator[list[Cards]]:
    """The ways to make a set of each rank. Wild jokers are tried only where the real cards could run out."""
    spare = min(size, 2 * decks) if decks and settings.jokers not in ("none", "high") else 0
    for rank in order:
        yield [(Card(rank),) * (size - jokers) + (Card(JOKER, rank),) * jokers for jokers in range(spare + 1)]
    if settings.jokers in ("high", "wild-high"):
        yield [(Card(JOKER),) * size]


def _sequences(order: Ranks, pile: Pile, size: int, decks: int | None) -> Iterator[list[Cards]]:
    """Each sequence, with a joker for any rank that has run out."""
    cards = [Card(JOKER, r) if decks and beyond_the_decks(pile, (Card(r),), decks) else Card(r) for r in order]
    for start in range(len(order) - size + 1):
        yield [tuple(cards[start : start + size])]
