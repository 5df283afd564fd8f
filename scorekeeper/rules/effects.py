"""What a legal play does, whoever is sitting where."""

from collections.abc import Iterator

from .cards import real_cards
from .piles import Pile, have_the_same_suits, is_flipped, lock_of, run_of, top_of
from .plays import Play
from .powers import Power
from .settings import Settings
from .verdicts import Effect, Verdict

SOCIAL_RUN = REVOLUTION_SIZE = 4


def with_effects(settings: Settings, pile: Pile, play: Play, verdict: Verdict, revolution: bool) -> Verdict:
    """The verdict that a play is legal, with all that follows from it."""
    effects = tuple(_effects(settings, pile, play, verdict.reason, revolution))
    return verdict._replace(effects=effects, foul=_is_foul(settings, play, verdict.reason, revolution))


def as_laid(cards_as_played: Play, verdict: Verdict) -> Play:
    """The play as it lies on the pile, remembering what it did there."""
    return cards_as_played._replace(
        see_through=verdict.reason == "see-through",
        flips=verdict.effect("flip") is not None,
        locks=verdict.effect("lock") is not None,
    )


def cards_with_power(settings: Settings, play: Play, does: str) -> int:
    """How many of the play's cards use this power."""
    if not settings.powers or (play.is_sequence and not settings.powers_in_sequences):
        return 0
    return sum(Power(card.rank, does) in settings.powers for card in play.cards)


def is_strong_two(settings: Settings, play: Play) -> bool:
    """Whether these are 2s at a table where 2s beat anything."""
    return settings.twos != "high" and play.is_set_of("2")


def is_revolution(settings: Settings, play: Play) -> bool:
    return settings.revolution and play.size >= REVOLUTION_SIZE and not play.is_sequence


def _effects(settings: Settings, pile: Pile, play: Play, reason: str, revolution: bool) -> Iterator[Effect]:
    is_solid = reason != "see-through"
    run = run_of(pile, play) if is_solid else 0
    is_social = settings.social and is_solid and not play.is_sequence and run + play.size >= SOCIAL_RUN
    if is_social:
        yield Effect("social", "social")
    if is_solid and is_revolution(settings, play):
        yield Effect("counter-revolution" if revolution else "revolution", "revolution")
    if cards_with_power(settings, play, "reverse"):
        yield Effect("reverse", "powers")
    if rule := "social" if is_social else _rule_that_clears(settings, play, reason):
        yield Effect("clear", rule)  # It leaves nothing to flip or lock, and skips nobody.
    else:
        if cards_with_power(settings, play, "flip") and not is_flipped(pile):
            yield Effect("flip", "powers")
        if is_solid:
            yield from _lock(settings, pile, play)
        yield from _skip(settings, play, is_match=run > 0)
    if settings.drinks and is_social:
        yield Effect("all-drink", "drink-social")
    elif settings.drinks and cards_with_power(settings, play, "drink"):
        yield Effect("all-drink", "powers")


def _rule_that_clears(settings: Settings, play: Play, reason: str) -> str | None:
    if reason == "spade-three":
        return "spade-three"
    if settings.twos == "clear" and play.is_set_of("2"):
        return "twos"
    return "powers" if cards_with_power(settings, play, "clear") else None


def _lock(settings: Settings, pile: Pile, play: Play) -> Iterator[Effect]:
    if not settings.suit_lock or lock_of(pile) or (top := top_of(pile)) is None:
        return
    locks = have_the_same_suits(top, play)
    if locks is None:
        yield Effect("may-lock", "suit-lock")
    elif locks:
        yield Effect("lock", "suit-lock")


def _skip(settings: Settings, play: Play, is_match: bool) -> Iterator[Effect]:
    by_match = 0
    if is_match and not is_strong_two(settings, play):
        by_match = {"none": 0, "one": 1, "per-card": play.size}[settings.skip]
    by_power = cards_with_power(settings, play, "skip")
    if by_power > by_match:
        yield Effect("skip", "powers", skips=by_power)
    elif by_match:
        yield Effect("skip", "skip", skips=by_match)


def _is_foul(settings: Settings, play: Play, reason: str, revolution: bool) -> bool:
    if not settings.foul_finish:
        return False
    strongest = settings.ranks[0] if revolution else settings.ranks[-1]
    is_strong = play.has_joker or any(card.rank == strongest for card in real_cards(play.cards))
    return is_strong or reason == "spade-three" or cards_with_power(settings, play, "clear") > 0
