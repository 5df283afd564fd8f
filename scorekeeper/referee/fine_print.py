"""The rulebook's entries that are no setting's own sentence: what always holds, the details, and our rulings."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rules import Settings
from scorekeeper.rules.cards import rank_name
from scorekeeper.rules.catalogue import DEAL, NIGHT, PLAYS, SWAP, TURNS
from scorekeeper.rules.powers import Power

PLACES, DRINKS = "Places", "Drinks"
_ABOUT_POWERS = {
    "clear": "A card that clears must be a legal play first, and skips nobody.",
    "skip": "Where a match and a card’s power both skip, the larger number counts.",
    "reverse": "A reverse acts before a skip, and lasts until the next one or the end of the round.",
    "flip": "Turning the order over a second time in one trick changes nothing.",
    "see-through": "A card that leaves the pile as it was is no match or social. Led, it is an ordinary set.",
}


class Entry(NamedTuple):
    id: str
    text: str
    is_ruling: bool = False  # Tradition leaves the point open, and this is our call.
    is_detail: bool = False  # It makes sense only after its setting's own sentence.


def fine_print(settings: Settings) -> Iterator[tuple[str, Entry]]:
    """Each entry with its section. Titles are still to be filled in."""
    for section, entries in (
        (PLAYS, _plays(settings)),
        (PLAYS, [entry._replace(is_detail=True) for entry in _details_of_plays(settings)]),
        (TURNS, _turns(settings)),
        (DEAL, _deal(settings)),
        (SWAP, _swap(settings) if settings.swap != "none" else ()),
        (PLACES, _places(settings)),
        (NIGHT, _night(settings)),
        (DRINKS, _drinks(settings) if settings.drinks else ()),
    ):
        yield from ((section, entry) for entry in entries)


def _plays(settings: Settings) -> Iterator[Entry]:
    if settings.sequences:
        yield Entry("one-rank", "A play is one or more cards of one rank, or a sequence.")
    else:
        yield Entry("one-rank", "A play is one or more cards of one rank: never a straight, flush or full house.")
    yield Entry("lead-anything", "Anything may be led onto an empty pile.")
    if settings.jokers == "none":
        yield Entry("deck-count", "The pile never holds more than four cards of a rank per deck.")
    else:
        yield Entry("deck-count", "The pile never holds more than four cards of a rank, or two jokers, per deck.")
    if settings.sets == "bigger-wins":
        yield Entry("any-size", "A bigger set wins at every size, not only pairs and triples.", is_ruling=True)
    if settings.social:
        text = "A social stays four cards with extra decks, passes do not break it, and four 2s count."
        yield Entry("social-four", text, is_ruling=True)


def _details_of_plays(settings: Settings) -> Iterator[Entry]:
    if settings.powers:
        yield Entry("power-once", "A power needs at least one real card of its rank, and acts once a play.")
    for power, text in _ABOUT_POWERS.items():
        if settings.has_power(power):
            yield Entry(f"power-{power}", text)
    if settings.sequences:
        text = "A sequence never wraps round and is never a match. Only a sequence goes on one: 4 5 6 beats 3 4 5."
        yield Entry("sequence-on-sequence", text)
        if settings.jokers == "wild-high":
            yield Entry("sequence-jokers", "Jokers fill a sequence’s gaps, and any left over extend its stronger end.")
    if settings.revolution:
        text = "A revolution acts at once, so four high cards are answered by four low ones. The swap ignores it."
        yield Entry("revolution-at-once", text)
    if settings.suit_lock and settings.jokers != "none":
        yield Entry("lock-jokers", "A play with a joker locks nothing. Under a lock, a joker stands in for any suit.")
    if settings.jokers in ("high", "wild-high") and (settings.revolution or settings.has_power("flip")):
        yield Entry("joker-on-top", "Jokers alone stay highest when the order is turned over.")


def _turns(settings: Settings) -> Iterator[Entry]:
    yield Entry(
        "turn-order",
        "Turns go clockwise. When the turn comes round to whoever played last, the pile clears and they lead; "
        "if they are out, the next live player does.",
    )
    yield Entry("passing", "Anyone may pass, even with a legal play in hand.")
    if settings.twos_out_of_turn or settings.complete_four:
        yield Entry(
            "jumping-in",
            "A play out of turn may come from any live player but the one who played the top, and never onto an "
            "empty pile. The turn goes on from their seat.",
        )
    if settings.pass_locks_out:
        yield Entry("lockout", "A skip passes over a locked-out player, and being skipped locks nobody out.")
    yield Entry("leader-plays", "The leader must play.", is_ruling=True)
    if settings.skip == "none":
        yield Entry("final-play", "A final play stands.", is_ruling=True)
    else:
        yield Entry("final-play", "A final play stands, and its skip applies.", is_ruling=True)
        yield Entry("skips-stop", "Nobody skips themselves, and a skipped player gets no extra chance.", is_ruling=True)
        if settings.skip == "per-card":
            yield Entry("pair-on-pair", "A pair on a pair of its rank skips two.", is_ruling=True)
        if settings.social:
            yield Entry("social-skips", "A social skips nobody.", is_ruling=True)
        if settings.twos != "high" and Power("2", "skip") not in settings.powers:
            yield Entry("twos-skip", "2s skip nobody.", is_ruling=True)


def _deal(settings: Settings) -> Iterator[Entry]:
    yield Entry("round-one", "Round 1 has no titles and no swap, and players sit anywhere.")
    yield Entry("chores", "After it, the {t.asshole} wears the hat, clears the pile, and deals, one card at a time.")
    if settings.hands == "uneven":
        yield Entry("extra-cards", "The first players dealt get the extra cards.", is_detail=True)
    if card := settings.first_card:
        yield Entry("quickest", f"With several decks, the quickest holder of a {card} leads round 1.", is_detail=True)
        if settings.hands == "equal":
            yield Entry("set-aside", f"If the {card} was set aside, the player dealt first leads.", is_detail=True)


def _swap(settings: Settings) -> Iterator[Entry]:
    text = "Hands are judged before any card is received. The lower player may give better than they owe, never worse."
    yield Entry("fair-swap", text)
    yield Entry("part-of-a-hand", "On part of a hand, a swap is unfair only if no rest of the hand could make it fair.")
    if settings.jokers == "wild":
        best = next(rank for rank in reversed(settings.ranks) if rank != "2")
        yield Entry("joker-worth", f"In the swap a joker ranks just above the {rank_name(best)}.")
    elif settings.jokers != "none":
        yield Entry("joker-worth", "In the swap a joker is the best card.")
    if settings.protect_sets:
        yield Entry(
            "short-hand", "If too few cards are outside sets, the rest come from the highest set.", is_ruling=True
        )
        if settings.jokers != "none":
            yield Entry("joker-sets", "Jokers form no set.", is_ruling=True)


def _places(settings: Settings) -> Iterator[Entry]:
    yield Entry("places", "First out is {t.president}, and the player left holding cards is {t.asshole}.")
    yield Entry("newcomer", "A newcomer enters at the very bottom, and deals and swaps at once.")
    yield Entry(
        "demotion", "A demoted player stops playing and takes the lowest free place; the rest move up.", is_ruling=True
    )
    if settings.fall:
        yield Entry(
            "fall-place", "A fallen {t.president} still finishes above anyone demoted. Nobody falls in round 1."
        )
    text = "A leaver keeps their record. Once somebody is out, leaving with cards in hand is a demotion."
    yield Entry("leaver", text, is_ruling=True)
    text = "A player who sat out returns at the bottom, or at their old position if the table agrees."
    yield Entry("sitting-out", text, is_ruling=True)


def _night(settings: Settings) -> Iterator[Entry]:
    if settings.streak_rule != "none":
        cost = "Breaking it costs drinks." if settings.drinks else "Breaking it costs a mark."
        yield Entry(
            "made-rules",
            f"A made rule lasts the night. {cost} It exempts nobody, its maker, or whoever is "
            "{t.president}. It may not be humiliating or dangerous.",
        )
        yield Entry(
            "again", f"Every further {settings.streak_rule} wins in the same streak earn another rule.", is_ruling=True
        )
    text = "A streak is rounds finished first one after another. A round sat out ends it; a struck round does not."
    yield Entry("streak", text, is_ruling=True)


def _drinks(settings: Settings) -> Iterator[Entry]:
    yield Entry("nobody-must", "Nobody has to drink: anyone may take marks instead. A drink is a modest mouthful.")
    yield Entry("drink-pass", "Passing or being skipped costs one drink.")
    if "3" in settings.ranks:
        yield Entry(
            "threes",
            "Until the first card is played, each 3 may be handed to another player, who drinks once. Those 3s are set "
            "aside; a 3 kept is played as usual.",
        )
    if (card := settings.first_card) and card.rank == "3":
        yield Entry("leading-three", f"The holder of the {card} leads before handing it out.")
    if settings.social:
        yield Entry("drink-social", "On a social everyone drinks once.")
    yield Entry(
        "orders",
        "Anyone may order drinks for a player below them; so may the {t.asshole}, for anyone, while dealing. "
        "Going out changes nobody’s authority until the round ends.",
    )
    yield Entry("slow-clear", "If the {t.asshole} is slow to clear, count aloud: they drink the number reached.")
    yield Entry(
        "waterfall",
        "The {t.president} may call a waterfall: all start together and nobody stops before the player above them. "
        "While dealing, the {t.asshole} may call it in reverse.",
    )
    yield Entry("fetching", "The {t.vice_asshole} fetches the drinks, and the {t.president} keeps the party going.")
    yield Entry("drink-round-one", "Round 1 has no titles, so it has no orders, slow clears or waterfall.")
    if settings.social:
        yield Entry("out-drink-too", "Players who are out join a social too.", is_ruling=True)
    if settings.cheat == "chug":
        yield Entry("chug-round-one", "A cheat chugs in round 1 as well.", is_ruling=True)
