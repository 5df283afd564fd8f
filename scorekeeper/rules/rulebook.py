"""The rulebook for one table, written from its settings and titles."""

from collections.abc import Iterator
from typing import NamedTuple

from .catalogue import CATALOGUE, DEAL, NIGHT, PLAYS, SWAP, TURNS
from .settings import Settings

PLACES, DRINKS = "Places", "Drinks"


class Entry(NamedTuple):
    id: str
    text: str
    is_ruling: bool = False  # Tradition leaves the point open, and this is our call.


def in_a_minute(settings: Settings) -> list[str]:
    steps = [
        "Get rid of your cards. First out is {t.president}; the one left holding cards is {t.asshole}.",
        "Cards rank from 3 (low) up through J, Q, K and A to 2. The leader plays any number of cards of one rank.",
        "Going clockwise, play or pass. " + CATALOGUE["sets"].sentences[settings.sets],
        CATALOGUE["twos"].sentences[settings.twos],
        "When the turn comes back to whoever played last, the pile clears and they lead.",
    ]
    if settings.swap != "none":
        steps.append("Before the next round, the {t.asshole} owes their best to the {t.president}.")
    return [settings.ladder.fill(step) for step in steps]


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


def _fixed(s: Settings) -> Iterator[tuple[str, Entry]]:
    for section, entries in (
        (PLAYS, _plays(s)),
        (TURNS, _turns(s)),
        (DEAL, _deal(s)),
        (SWAP, _swap(s) if s.swap != "none" else ()),
        (PLACES, _places()),
        (NIGHT, _night(s)),
        (DRINKS, _drinks(s) if s.drinks else ()),
    ):
        yield from ((section, entry) for entry in entries)


def _plays(s: Settings) -> Iterator[Entry]:
    yield Entry("one-rank", "A play is one or more cards of one rank: never a straight, flush or full house.")
    yield Entry("ranks", "Ranks run 3 4 5 6 7 8 9 10 J Q K A 2, low to high.")
    yield Entry("lead-anything", "Anything may be led onto an empty pile.")
    jokers = "" if s.jokers == "none" else ", or two jokers,"
    yield Entry("deck-count", f"The pile never holds more than four cards of a rank{jokers} per deck.")
    if s.sets == "bigger-wins":
        yield Entry("any-size", "A bigger set wins at every size, not only pairs and triples.", True)
    if s.social:
        text = "A social stays four cards with extra decks, passes do not break it, and four 2s count."
        yield Entry("social-four", text, True)


def _turns(s: Settings) -> Iterator[Entry]:
    text = "Turns go clockwise. When the turn comes round to whoever played last, the pile clears and they lead; "
    yield Entry("turn-order", text + "if they are out, the next live player does.")
    yield Entry("passing", "Anyone may pass, even with a legal play in hand.")
    if s.twos_out_of_turn or s.complete_four:
        text = "A play out of turn may come from any live player but the one who played the top, and never onto an "
        yield Entry("jumping-in", text + "empty pile. The turn goes on from their seat.")
    if s.pass_locks_out:
        yield Entry("lockout", "A skip passes over a locked-out player, and being skipped locks nobody out.")
    yield Entry("leader-plays", "The leader must play.", True)
    yield Entry("final-play", "A final play stands" + ("." if s.skip == "none" else ", and its skip applies."), True)
    if s.skip != "none":
        yield Entry("skips-stop", "Nobody skips themselves, and a skipped player gets no extra chance.", True)
        if s.skip == "per-card":
            yield Entry("pair-on-pair", "A pair on a pair of its rank skips two.", True)
        if s.social:
            yield Entry("social-skips", "A social skips nobody.", True)
        if s.twos != "high":
            yield Entry("twos-skip", "2s skip nobody.", True)


def _deal(s: Settings) -> Iterator[Entry]:
    yield Entry("round-one", "Round 1 has no titles and no swap, and players sit anywhere.")
    text = "After it, the {t.asshole} wears the hat, clears the pile, and deals every card, one at a time. "
    yield Entry("chores", text + "The first players dealt get the extra cards.")
    if s.first_lead != "dealer":
        yield Entry("quickest", "With several decks, the quickest holder of the named club leads round 1.")


def _swap(s: Settings) -> Iterator[Entry]:
    text = "Hands are judged before any card is received. The lower player may give better than they owe, never worse."
    yield Entry("fair-swap", text)
    if s.jokers != "none":
        where = "between the ace and the 2" if s.jokers == "wild" else "above the 2"
        yield Entry("joker-worth", f"In the swap a joker ranks {where}.")
    if s.protect_sets:
        text = "If too few cards are outside sets, the rest come from the highest set."
        yield Entry("short-hand", text + ("" if s.jokers == "none" else " Jokers form no set."), True)


def _places() -> Iterator[Entry]:
    yield Entry("places", "First out is {t.president}, and the player left holding cards is {t.asshole}.")
    yield Entry("newcomer", "A newcomer enters at the very bottom, and deals and swaps at once.")
    yield Entry("demotion", "A demoted player stops playing and takes the lowest free place; the rest move up.", True)
    text = "A leaver keeps their record. Once somebody is out, leaving with cards in hand is a demotion."
    yield Entry("leaver", text, True)
    text = "A player who sat out returns at the bottom, or at their old position if the table agrees."
    yield Entry("sitting-out", text, True)


def _night(s: Settings) -> Iterator[Entry]:
    if s.streak_rule != "none":
        cost = "drinks" if s.drinks else "a mark"
        yield Entry(
            "made-rules",
            f"A made rule lasts the night, and breaking it costs {cost}. It exempts nobody, its maker, or whoever is "
            "{t.president}. It may not be humiliating or dangerous.",
        )
        yield Entry("again", f"Every further {s.streak_rule} wins in the same streak earn another rule.", True)
    text = "A streak is rounds finished first one after another. A round sat out ends it; a struck round does not."
    yield Entry("streak", text, True)


def _drinks(s: Settings) -> Iterator[Entry]:
    yield Entry("nobody-must", "Nobody has to drink: anyone may take marks instead. A drink is a modest mouthful.")
    yield Entry("drink-pass", "Passing or being skipped costs one drink.")
    text = "Until the first card is played, each 3 may be handed to another player, who drinks once. Those 3s are set "
    text += "aside; a 3 kept is the lowest card."
    yield Entry("threes", text + (" The holder of the 3♣ leads before handing it out." * (s.first_lead == "3c")))
    if s.social:
        yield Entry("drink-social", "On a social everyone drinks once.")
    text = "Anyone may order drinks for a player below them; so may the {t.asshole}, for anyone, while dealing. "
    yield Entry("orders", text + "Going out changes nobody’s authority until the round ends.")
    yield Entry("slow-clear", "If the {t.asshole} is slow to clear, count aloud: they drink the number reached.")
    text = "The {t.president} may call a waterfall: all start together and nobody stops before the player above them. "
    yield Entry("waterfall", text + "While dealing, the {t.asshole} may call it in reverse.")
    yield Entry("fetching", "The {t.vice_asshole} fetches the drinks, and the {t.president} keeps the party going.")
    yield Entry("drink-round-one", "In round 1 only passes, skips, 3s and socials cost a drink.")
    if s.social:
        yield Entry("out-drink-too", "Players who are out join a social too.", True)
    if s.cheat == "chug":
        yield Entry("chug-round-one", "A cheat chugs in round 1 as well.", True)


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
        "Slumming": "A high-ranking player doing favours for a low-ranking sweetheart.",
    }
    if settings.social:
        words["Social"] = "Four of a rank in a row." + " It comes with a toast." * settings.drinks
    return {settings.ladder.fill(word): meaning for word, meaning in words.items()}
