"""Settings that cannot go together, and the changes that would let them."""

from collections.abc import Iterator
from typing import NamedTuple

from .cards import RANKS, rank_name
from .catalogue import Values
from .declarations import first_card
from .powers import write_powers

Change = tuple[str, str]  # A key and a value, as written.


class Need(NamedTuple):
    """Something that one setting lacks. Either change would settle it."""

    why: str
    met_by: Change  # To the other setting.
    dropped_by: Change  # To the setting that has the need.


def unmet_needs(values: Values) -> Iterator[Need]:
    yield from _of_the_twos(values)
    yield from _of_the_jokers(values)
    yield from _of_the_pack(values)
    if values.complete_four and not values.social:
        yield Need("Jumping in to complete four needs socials.", ("social", "yes"), ("complete-four", "no"))
    if values.suit_lock and values.sets != "same":
        yield Need("A suit lock needs plays of the same size.", ("sets", "same"), ("suit-lock", "no"))
    if values.cheat == "chug" and not values.drinks:
        yield Need("A cheat can chug only with drinks on.", ("drinks", "yes"), ("cheat", "demote"))
    if values.has_power("drink") and not values.drinks:
        yield Need("A card can make everyone drink only with drinks on.", ("drinks", "yes"), _without(values, "drink"))


def _of_the_twos(values: Values) -> Iterator[Need]:
    if values.twos == "high":
        if values.twos_out_of_turn:
            yield Need("Ordinary 2s cannot come out of turn.", ("twos", "clear"), ("twos-out-of-turn", "no"))
        return
    ordinary = ("twos", "high")
    if values.jokers == "high":
        yield Need("Jokers can be the highest rank only where 2s are ordinary.", ordinary, ("jokers", "none"))
    if values.jokers == "wild-high":
        yield Need("Jokers can be the highest rank only where 2s are ordinary.", ordinary, ("jokers", "wild"))
    if values.sequences:
        yield Need("Sequences need 2s to be ordinary.", ordinary, ("sequences", "no"))
    if values.revolution:
        yield Need("A revolution needs 2s to be ordinary.", ordinary, ("revolution", "no"))
    if values.suit_lock:
        yield Need("A suit lock needs 2s to be ordinary.", ordinary, ("suit-lock", "no"))
    if values.has_power("flip"):
        yield Need("A card can turn the order over only where 2s are ordinary.", ordinary, _without(values, "flip"))
    if values.ranks[-1] != "2":
        with_two_on_top = " ".join([*(rank for rank in values.ranks if rank != "2"), "2"])
        yield Need("2s can beat anything only where they are the highest rank.", ("ranks", with_two_on_top), ordinary)


def _of_the_jokers(values: Values) -> Iterator[Need]:
    wild_high = ("jokers", "wild-high")
    if values.jokers in ("wild", "wild-twos"):
        if values.sequences:
            yield Need("With sequences, a wild joker must be the highest card alone.", wild_high, ("sequences", "no"))
        if values.suit_lock:
            yield Need("With a suit lock, a wild joker must be the highest card alone.", wild_high, ("suit-lock", "no"))
    if values.spade_three and values.jokers not in ("high", "wild-high"):
        yield Need("The 3♠ can beat a joker only where a joker is the highest card.", wild_high, ("spade-three", "no"))


def _of_the_pack(values: Values) -> Iterator[Need]:
    """Each setting that names a card which the pack lacks."""
    named: list[tuple[str, str, Change]] = []
    for power in values.powers:
        others = write_powers(other for other in values.powers if other != power)
        named.append((power.rank, "A power", ("powers", others)))
    if card := first_card(values.first_lead):
        named.append((card.rank, "The first lead", ("first-lead", f"{values.ranks[0].lower()}{card.suit}")))
    if values.spade_three:
        named.append(("3", "Beating a joker with the 3♠", ("spade-three", "no")))
    if values.give_twos:
        named.append(("2", "Giving away your last 2s", ("give-twos", "no")))
    if values.finish_on_two == "last":
        named.append(("2", "Demoting a finish on 2s", ("finish-on-two", "fine")))
    for rank, what, dropped_by in named:
        if rank not in values.ranks:
            yield Need(f"{what} needs {rank_name(rank)}s, and the pack has none.", _adding(values, rank), dropped_by)


def _without(values: Values, does: str) -> Change:
    return "powers", write_powers(power for power in values.powers if power.does != does)


def _adding(values: Values, rank: str) -> Change:
    """The pack with this rank above as many ranks as it usually is."""
    at = len(set(values.ranks) & set(RANKS[: RANKS.index(rank)]))
    return "ranks", " ".join([*values.ranks[:at], rank, *values.ranks[at:]])
