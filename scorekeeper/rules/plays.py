"""Whether cards may go on the pile, and what they do there."""

from collections.abc import Iterator
from typing import NamedTuple

from .cards import JOKER, RANKS, Card, Cards, Ranks, height, say_set
from .settings import Settings
from .verdicts import Effect, Verdict

SOCIAL_RUN = 4


class Play(NamedTuple):
    rank: str  # What the cards count as, once jokers are settled.
    cards: Cards

    @property
    def size(self) -> int:
        return len(self.cards)

    @property
    def ranks(self) -> Ranks:
        return (self.rank,) * self.size

    def __str__(self) -> str:
        return say_set(self.rank, self.size)


Pile = tuple[Play, ...]


def judge_play(settings: Settings, pile: Pile, cards: Cards, decks: int | None = None) -> Verdict:
    """Rule on cards played onto a pile, whoever's turn it is."""
    play = as_play(settings, cards)
    if isinstance(play, Verdict):
        return play
    if decks and (too_many := beyond_the_decks(pile, cards, decks)):
        return too_many
    verdict = Verdict(_reason(settings, pile, play), play.ranks, pile[-1].ranks if pile else ())
    if not verdict.legal:
        return verdict
    return verdict._replace(effects=effects_of(settings, pile, play))


def as_play(settings: Settings, cards: Cards) -> Play | Verdict:
    """What the cards count as, or the verdict that they are no play at all."""
    real = {card.rank for card in cards} - {JOKER}
    declared = {card.declared for card in cards if card.declared}
    if len(real) > 1:
        return Verdict("mixed-ranks", tuple(card.rank for card in cards))
    if not any(card.rank == JOKER for card in cards):
        return Play(real.pop(), cards)
    if settings.jokers == "none":
        return Verdict("no-jokers")
    if settings.jokers == "high":
        if others := real | declared:
            return Verdict("joker-mixed", against=(min(others),))
        return Play(JOKER, cards)
    rank, *clashing = [*real, *sorted(declared - real)] or ["A" if settings.jokers == "wild" else "2"]
    if clashing:
        return Verdict("joker-misdeclared", (clashing[0],), (rank,))
    if rank == "2" and settings.jokers == "wild":
        return Verdict("joker-as-two")
    return Play(rank, cards)


def beyond_the_decks(pile: Pile, cards: Cards, decks: int) -> Verdict | None:
    seen = [card.rank for play in pile for card in play.cards] + [card.rank for card in cards]
    for rank in dict.fromkeys(card.rank for card in cards):
        most = decks * (2 if rank == JOKER else 4)
        if (found := seen.count(rank)) > most:
            return Verdict("too-many-cards", (rank,) * found, (rank,) * most, decks)
    return None


def effects_of(settings: Settings, pile: Pile, play: Play) -> tuple[Effect, ...]:
    """What a legal play does. One that clears the pile skips nobody."""
    if settings.social and _run(pile, play.rank) + play.size >= SOCIAL_RUN:
        return Effect("social", "social"), Effect("clear", "social")
    if play.rank == "2" and settings.twos == "clear":
        return (Effect("clear", "twos"),)
    if skips := _skips(settings, pile, play):
        return (Effect("skip", "skip", skips=skips),)
    return ()


def completes_four(settings: Settings, pile: Pile, play: Play) -> bool:
    run = _run(pile, play.rank)
    return settings.complete_four and run > 0 and run + play.size >= SOCIAL_RUN


def lowest_answers(settings: Settings, pile: Pile, decks: int | None = None) -> dict[int, Cards]:
    """The lowest legal play of each size that has one, up to four cards or one more than the top."""
    answers = {}
    biggest = max(SOCIAL_RUN, pile[-1].size + 1) if pile else SOCIAL_RUN
    for size in range(1, biggest + 1):
        for cards in _sets_from_the_lowest(settings, size, decks):
            if judge_play(settings, pile, cards, decks).legal:
                answers[size] = cards
                break
    return answers


def _sets_from_the_lowest(settings: Settings, size: int, decks: int | None) -> Iterator[Cards]:
    """Wild jokers are tried only where the real cards could run out."""
    spare = min(size, 2 * decks) if decks and settings.jokers in ("wild", "wild-twos") else 0
    for rank in RANKS:
        for jokers in range(spare + 1):
            yield (Card(rank),) * (size - jokers) + (Card(JOKER, rank),) * jokers
    if settings.jokers == "high":
        yield (Card(JOKER),) * size


def _run(pile: Pile, rank: str) -> int:
    """How many cards of this rank lie one after another on top of the pile."""
    run = 0
    for play in reversed(pile):
        if play.rank != rank:
            break
        run += play.size
    return run


def _skips(settings: Settings, pile: Pile, play: Play) -> int:
    if not _run(pile, play.rank) or (play.rank == "2" and settings.twos != "high"):
        return 0
    return {"none": 0, "one": 1, "per-card": play.size}[settings.skip]


def _reason(settings: Settings, pile: Pile, play: Play) -> str:
    """The first rule that applies decides."""
    if not pile:
        return "lead"
    top = pile[-1]
    if settings.twos != "high" and play.rank == "2" and top.rank != "2":
        return "twos-win"
    if settings.twos == "contest" and top.rank == "2":
        return "twos-answered" if play.rank == "2" and play.size >= top.size else "twos-stand"
    if completes_four(settings, pile, play):
        return "completes-four"
    if play.ranks == top.ranks:
        return "equal" if settings.equal else "equal-barred"
    if play.size < top.size:
        return "too-few"
    if play.size > top.size and settings.sets == "same":
        return "wrong-size"
    if play.size > top.size and settings.sets == "bigger-wins":
        return "bigger-set"
    if height(play.rank) < height(top.rank):
        return "too-low"
    return "bigger-set" if play.size > top.size else "higher"
