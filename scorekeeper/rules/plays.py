"""Whether cards may go on the pile, and what they do there."""

from typing import NamedTuple

from .cards import JOKER, RANKS, Card, Cards, height, rank_name, say_ranks, say_set
from .settings import Settings
from .words import capital, count, number

SOCIAL_RUN = 4


class Play(NamedTuple):
    rank: str  # What the cards count as, once jokers are settled.
    cards: Cards

    @property
    def size(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        return say_set(self.rank, self.size)


Pile = tuple[Play, ...]


class Verdict(NamedTuple):
    legal: bool
    reason: str  # A stable code.
    rule: str  # The rulebook entry that decides it.
    text: str
    play: Play | None = None
    skips: int = 0
    social: bool = False
    clears: bool = False


def judge_play(settings: Settings, pile: Pile, cards: Cards, decks: int | None = None) -> Verdict:
    """Rule on cards played onto a pile, whoever's turn it is."""
    play = _as_play(settings, cards)
    if isinstance(play, Verdict):
        return play
    verdict = _beyond_the_decks(pile, cards, decks) or _against_the_top(settings, pile, play)
    if not verdict.legal:
        return verdict
    social = settings.social and _run(pile, play.rank) + play.size >= SOCIAL_RUN
    can_skip = _run(pile, play.rank) and not social and (play.rank != "2" or settings.twos == "high")
    skips = {"none": 0, "one": 1, "per-card": play.size}[settings.skip] if can_skip else 0
    clears = social or (play.rank == "2" and settings.twos == "clear")
    return verdict._replace(play=play, skips=skips, social=social, clears=clears)


def completes_four(settings: Settings, pile: Pile, play: Play) -> bool:
    run = _run(pile, play.rank)
    return settings.complete_four and run > 0 and run + play.size >= SOCIAL_RUN


def lowest_answers(settings: Settings, pile: Pile, decks: int | None = None) -> dict[int, Cards]:
    """The lowest legal play of each size that has one, up to four cards or one more than the top."""
    answers = {}
    for size in range(1, max(SOCIAL_RUN, pile[-1].size + 1 if pile else 0) + 1):
        spare = min(size, 2 * decks) if decks and settings.jokers.startswith("wild") else 0
        candidates = [(rank, jokers) for rank in RANKS for jokers in range(spare + 1)]
        for rank, jokers in candidates + [(JOKER, 0)] * (settings.jokers == "high"):
            cards = (Card(rank),) * (size - jokers) + (Card(JOKER, rank),) * jokers
            if judge_play(settings, pile, cards, decks).legal:
                answers[size] = cards
                break
    return answers


def _run(pile: Pile, rank: str) -> int:
    """How many cards of this rank lie one after another on top of the pile."""
    run = 0
    for play in reversed(pile):
        if play.rank != rank:
            break
        run += play.size
    return run


def _as_play(settings: Settings, cards: Cards) -> Play | Verdict:
    real = {card.rank for card in cards} - {JOKER}
    declared = {card.declared for card in cards if card.declared}
    has_joker = any(card.rank == JOKER for card in cards)
    if len(real) > 1:
        shown = say_ranks(card.rank for card in cards)
        return Verdict(False, "mixed-ranks", "one-rank", f"A play is cards of one rank, and {shown} is not.")
    if not has_joker:
        return Play(real.pop(), cards)
    if settings.jokers == "none":
        return Verdict(False, "no-jokers", "jokers", "A joker cannot be played: this game has none.")
    if settings.jokers == "high":
        if others := real | declared:
            text = f"A joker is a rank of its own here, so it cannot count among {rank_name(min(others))}s."
            return Verdict(False, "joker-mixed", "jokers", text)
        return Play(JOKER, cards)
    rank, *clashing = [*real, *sorted(declared - real)] or ["A" if settings.jokers == "wild" else "2"]
    if clashing:
        text = f"A joker called as {say_set(clashing[0], 1)} cannot be played with {rank_name(rank)}s."
        return Verdict(False, "joker-misdeclared", "jokers", text)
    if rank == "2" and settings.jokers == "wild":
        return Verdict(False, "joker-as-two", "jokers", "A joker can be any rank here except a 2.")
    return Play(rank, cards)


def _beyond_the_decks(pile: Pile, cards: Cards, decks: int | None) -> Verdict | None:
    if decks is None:
        return None
    seen = [card.rank for play in pile for card in play.cards] + [card.rank for card in cards]
    for rank in dict.fromkeys(card.rank for card in cards):
        most = decks * (2 if rank == JOKER else 4)
        if (found := seen.count(rank)) > most:
            text = f"That makes {say_set(rank, found)}, and there are only {number(most)} in {count(decks, 'deck')}."
            return Verdict(False, "too-many-cards", "deck-count", text)
    return None


def _against_the_top(settings: Settings, pile: Pile, play: Play) -> Verdict:
    if not pile:
        return Verdict(True, "lead", "lead-anything", f"Anything may be led, so {play} may start the pile.")
    top = pile[-1]

    def ruled(legal: bool, reason: str, rule: str, why: str) -> Verdict:
        text = f"{capital(str(play))} {'can' if legal else 'cannot'} go on {top}: {why}."
        return Verdict(legal, reason, rule, text)

    if settings.twos != "high" and play.rank == "2" and top.rank != "2":
        return ruled(True, "twos-win", "twos", "2s beat anything else, whatever its size")
    if settings.twos == "contest" and top.rank == "2":
        legal = play.rank == "2" and play.size >= top.size
        return ruled(legal, "twos-answered" if legal else "twos-stand", "twos", "it takes at least as many 2s")
    if completes_four(settings, pile, play):
        return ruled(True, "completes-four", "complete-four", "completing four is legal at any size")
    if (play.rank, play.size) == (top.rank, top.size):
        if settings.equal:
            return ruled(True, "equal", "equal", "a play may equal the top")
        return ruled(False, "equal-barred", "equal", "a play must beat the top, not equal it")
    if play.size < top.size:
        return ruled(False, "too-few", "sets", f"it takes {number(top.size)} cards")
    if play.size > top.size and settings.sets == "same":
        return ruled(False, "wrong-size", "sets", "a play must have the same number of cards")
    if play.size > top.size and settings.sets == "bigger-wins":
        return ruled(True, "bigger-set", "sets", "a bigger set wins, whatever its rank")
    if height(play.rank) < height(top.rank):
        why = "the rank is lower" if play.size == top.size else "even a bigger set may not be of a lower rank"
        return ruled(False, "too-low", "sets", why)
    if play.size > top.size:
        return ruled(True, "bigger-set", "sets", "the set is bigger and its rank is no lower")
    return ruled(True, "higher", "sets", "the rank is higher")
