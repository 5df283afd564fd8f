"""Whether cards may go on the pile. The first rule that applies decides."""

from .cards import JOKER, Cards
from .effects import SOCIAL_RUN, cards_with_power, is_strong_two, with_effects
from .errors import SuitsNeeded
from .piles import Pile, beyond_the_decks, fits_the_lock, is_upside_down, lock_of, run_of, top_of
from .plays import Play, as_play
from .settings import Settings
from .verdicts import REASONS, Verdict

# The reasons that compare two ranks, as they are said while the order is upside down.
_UPSIDE_DOWN = {"higher": "lower", "too-low": "too-high"}


def judge_play(
    settings: Settings, pile: Pile, cards: Cards, decks: int | None = None, revolution: bool = False
) -> Verdict:
    """Rule on cards played onto a pile, whoever's turn it is. Raises SuitsNeeded."""
    play, top = play_on(settings, pile, cards, revolution), top_of(pile)
    if isinstance(play, Verdict):
        return play
    if decks and (too_many := beyond_the_decks(pile, cards, decks)):
        return too_many
    verdict = _on_the_top(settings, pile, top, play, revolution) if top else Verdict("lead", play.ranks)
    return with_effects(settings, pile, play, verdict, revolution) if verdict.legal else verdict


def play_on(settings: Settings, pile: Pile, cards: Cards, revolution: bool) -> Play | Verdict:
    """What the cards count as on this pile."""
    top = top_of(pile)
    return as_play(settings, cards, is_upside_down(pile, revolution), on_sequence=top is not None and top.is_sequence)


def completes_four(settings: Settings, pile: Pile, play: Play) -> bool:
    run, top = run_of(pile, play), top_of(pile)
    if not settings.complete_four or not run or (top and _sees_through(settings, top, play)):
        return False
    return run + play.size >= SOCIAL_RUN


def strength(settings: Settings, rank: str, upside_down: bool) -> int:
    """Where a rank stands in the order in force. Jokers that are their own rank are highest either way up."""
    if rank == JOKER:
        return len(settings.ranks)
    return -settings.ranks.index(rank) if upside_down else settings.ranks.index(rank)


def _on_the_top(settings: Settings, pile: Pile, top: Play, play: Play, revolution: bool) -> Verdict:
    if reason := _reason_that_overrides(settings, top, play):
        return Verdict(reason, play.ranks, top.ranks)
    upside_down = is_upside_down(pile, revolution)
    reason = _reason_by_size_and_rank(settings, pile, top, play, upside_down)
    # The lock is asked last, so that no suit is needed for a play that would be illegal in any.
    if REASONS[reason].legal and (lock := lock_of(pile)) and not fits_the_lock(lock, play):
        return Verdict("suits-locked", play.ranks, top.ranks)
    if upside_down and reason in _UPSIDE_DOWN and JOKER not in (play.rank, top.rank):
        return Verdict(_UPSIDE_DOWN[reason], play.ranks, top.ranks, decided_by="revolution" if revolution else "powers")
    return Verdict(reason, play.ranks, top.ranks, decided_by="sequences" if play.is_sequence else "")


def _reason_that_overrides(settings: Settings, top: Play, play: Play) -> str | None:
    """The plays that neither the order of the ranks nor a lock has any say in."""
    if settings.spade_three and top.ranks == (JOKER,) and play.ranks == ("3",) and not play.has_joker:
        if play.cards[0].suit is None:
            raise SuitsNeeded(play.cards)
        if play.cards[0].suit == "s":
            return "spade-three"
    if is_strong_two(settings, play) and not top.is_set_of("2"):
        return "twos-win"
    if settings.twos == "contest" and top.is_set_of("2"):
        return "twos-answered" if play.is_set_of("2") and play.size >= top.size else "twos-stand"
    return "see-through" if _sees_through(settings, top, play) else None


def _sees_through(settings: Settings, top: Play, play: Play) -> bool:
    if play.is_sequence or top.is_sequence or is_strong_two(settings, play):
        return False
    return play.size == top.size and cards_with_power(settings, play, "see-through") > 0


def _reason_by_size_and_rank(settings: Settings, pile: Pile, top: Play, play: Play, upside_down: bool) -> str:
    if top.is_sequence and not (play.is_sequence and play.size == top.size):
        return "needs-sequence"
    if play.is_sequence and not top.is_sequence:
        return "sequence-on-set"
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
    if strength(settings, play.rank, upside_down) < strength(settings, top.rank, upside_down):
        return "too-low"
    return "bigger-set" if play.size > top.size else "higher"
