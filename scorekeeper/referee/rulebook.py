"""The rulebook for one table, written from its settings and titles."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rules import Settings
from scorekeeper.rules.catalogue import CATALOGUE, DEAL, NIGHT, PLAYS, SWAP, TURNS

from .comparison import is_rude

PLACES, DRINKS = "Places", "Drinks"


class Entry(NamedTuple):
    id: str
    text: str
    is_ruling: bool = False  # Tradition leaves the point open, and this is our call.


def rulebook(settings: Settings) -> dict[str, list[Entry]]:
    """The full rules by section. Every setting has an entry under its own key."""
    book: dict[str, list[Entry]] = {name: [] for name in (PLAYS, TURNS, DEAL, SWAP, PLACES, NIGHT, DRINKS)}
    fixed = [(section, e._replace(text=settings.ladder.fill(e.text))) for section, e in _fixed(settings)]
    chosen = [
        (s.section, Entry(key, settings.sentence(key))) for key, s in CATALOGUE.items() if _applies(settings, key)
    ]
    # Stable: each section opens with what always holds, then has this table's choices, then our rulings.
    for section, entry in sorted(fixed + chosen, key=lambda item: item[1].is_ruling):
        book[section].append(entry)
    return {section: entries for section, entries in book.items() if entries}


def _applies(settings: Settings, key: str) -> bool:
    return key == "swap" or CATALOGUE[key].section != SWAP or settings.swap != "none"


def _fixed(settings: Settings) -> Iterator[tuple[str, Entry]]:
    for section, entries in (
        (PLAYS, _plays(settings)),
        (TURNS, _turns(settings)),
        (DEAL, _deal(settings)),
        (SWAP, _swap(settings) if settings.swap != "none" else ()),
        (PLACES, _places()),
        (NIGHT, _night(settings)),
        (DRINKS, _drinks(settings) if settings.drinks else ()),
    ):
        yield from ((section, entry) for entry in entries)


def _plays(settings: Settings) -> Iterator[Entry]:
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
        if settings.twos != "high":
            yield Entry("twos-skip", "2s skip nobody.", is_ruling=True)


def _deal(settings: Settings) -> Iterator[Entry]:
    yield Entry("round-one", "Round 1 has no titles and no swap, and players sit anywhere.")
    yield Entry(
        "chores",
        "After it, the {t.asshole} wears the hat, clears the pile, and deals every card, one at a time. "
        "The first players dealt get the extra cards.",
    )
    if settings.first_lead != "dealer":
        yield Entry("quickest", "With several decks, the quickest holder of the named club leads round 1.")


def _swap(settings: Settings) -> Iterator[Entry]:
    text = "Hands are judged before any card is received. The lower player may give better than they owe, never worse."
    yield Entry("fair-swap", text)
    yield Entry("part-of-a-hand", "On part of a hand, a swap is unfair only if no rest of the hand could make it fair.")
    if settings.jokers == "wild":
        yield Entry("joker-worth", "In the swap a joker ranks between the ace and the 2.")
    elif settings.jokers != "none":
        yield Entry("joker-worth", "In the swap a joker ranks above the 2.")
    if settings.protect_sets:
        yield Entry(
            "short-hand", "If too few cards are outside sets, the rest come from the highest set.", is_ruling=True
        )
        if settings.jokers != "none":
            yield Entry("joker-sets", "Jokers form no set.", is_ruling=True)


def _places() -> Iterator[Entry]:
    yield Entry("places", "First out is {t.president}, and the player left holding cards is {t.asshole}.")
    yield Entry("newcomer", "A newcomer enters at the very bottom, and deals and swaps at once.")
    yield Entry(
        "demotion", "A demoted player stops playing and takes the lowest free place; the rest move up.", is_ruling=True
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
    yield Entry(
        "threes",
        "Until the first card is played, each 3 may be handed to another player, who drinks once. Those 3s are set "
        "aside; a 3 kept is the lowest card.",
    )
    if settings.first_lead == "3c":
        yield Entry("three-of-clubs", "The holder of the 3♣ leads before handing it out.")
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
    yield Entry("drink-round-one", "In round 1 only passes, skips, 3s and socials cost a drink.")
    if settings.social:
        yield Entry("out-drink-too", "Players who are out join a social too.", is_ruling=True)
    if settings.cheat == "chug":
        yield Entry("chug-round-one", "A cheat chugs in round 1 as well.", is_ruling=True)


def glossary(settings: Settings) -> dict[str, str]:
    words = {
        "Round": "One deal, played until one player is left holding cards.",
        "Trick": "The turns from a lead until the pile is cleared. Some say hand.",
        "Top": "The latest play on the pile.",
        "Match": "A play of the same rank as the top, whatever its size.",
        "Out, live": "Out of cards, or still holding some.",
        "Pecking order": "Last round’s places, which give this round’s titles.",
        "Trump": "What some call a 2.",
        "Skip": "Losing a turn to a match. Some say it for a pass.",
        "{t.asshole} reflex": "Reaching to clear the pile after your term is over.",
    }
    if is_rude(settings):
        words["Slumming"] = "A high-ranking player doing favours for a low-ranking sweetheart."
    if settings.social and settings.drinks:
        words["Social"] = "Four of a rank in a row. It comes with a toast."
    elif settings.social:
        words["Social"] = "Four of a rank in a row."
    return {settings.ladder.fill(word): meaning for word, meaning in words.items()}
