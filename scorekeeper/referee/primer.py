"""The game in a minute: a few short lessons for one table's rules, with cards to draw beside them."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rules import Settings
from scorekeeper.rules.cards import JOKER, Card, Cards

MOST_LESSONS = 5


class Point(NamedTuple):
    text: str
    plays: tuple[Cards, ...] = ()  # To draw. Each goes on the one before it.


class Lesson(NamedTuple):
    heading: str
    points: list[Point]
    ranks: tuple[str, ...] = ()  # To draw in a row, from low to high.


def primer(settings: Settings) -> list[Lesson]:
    titles = settings.ladder
    goal = f"First out is {titles.president}. The one left holding cards is {titles.asshole}."
    lessons = [
        Lesson("Get rid of your cards", [Point(goal)], settings.ranks),
        Lesson("Beat the top, or pass", [*_playing(settings)]),
        Lesson("Clear the pile, and lead", [*_clearing(settings)]),
        Lesson("Watch out for these", [*_twists(settings), *_special_cards(settings)]),
        Lesson("Who drinks", [*_drinks(settings)]),
        Lesson("Between rounds", [*_between_rounds(settings)]),
    ]
    lessons = [lesson for lesson in lessons if lesson.points]
    if len(lessons) > MOST_LESSONS:
        playing, clearing = lessons[1:3]
        lessons[1:3] = [playing._replace(points=playing.points + clearing.points)]
    return lessons


def _set(rank: str, size: int = 1) -> Cards:
    return (Card(rank),) * size


def _plain_ranks(settings: Settings) -> tuple[str, str]:
    """A low rank and a high one for examples, which do nothing special if the pack has two such."""
    special = {"2", *(power.rank for power in settings.powers)}
    plain = [rank for rank in settings.ranks if rank not in special]
    if len(plain) < 2:
        plain = [rank for rank in settings.ranks if rank != "2"]
    return plain[len(plain) // 5], plain[-1 - len(plain) // 5]


def _playing(settings: Settings) -> Iterator[Point]:
    low, high = _plain_ranks(settings)
    size = "as many" if settings.sets == "same" else "at least as many"
    rank = "the same rank or higher" if settings.equal else "a higher rank"
    text = f"The leader plays one or more cards of a rank. Going clockwise, play {size} of {rank}, or pass."
    yield Point(text, (_set(low, 2), _set(high, 2)))
    if settings.sets == "bigger-wins":
        yield Point("Any bigger set wins, whatever its rank.", (_set(high), _set(low, 2)))
    if settings.sequences:
        run = tuple(Card(rank, suit="h") for rank in settings.ranks[:3])
        yield Point(settings.sentence("sequences"), (run,))
    if settings.pass_locks_out:
        yield Point(settings.sentence("pass-locks-out"))


def _clearing(settings: Settings) -> Iterator[Point]:
    low, high = _plain_ranks(settings)
    yield Point("When the turn comes back to whoever played last, the pile clears and they lead.", (_set(high),))
    if settings.twos != "high":
        yield Point(settings.sentence("twos"), (_set(high, 2), _set("2")))
    if settings.social:
        text = "Four of a rank in a row, from one player or several, are a social, and clear the pile."
        yield Point(text, (_set(low, 4),))
    for power in settings.powers:
        if power.does == "clear":
            yield Point(power.sentence, (_set(power.rank),))


def _twists(settings: Settings) -> Iterator[Point]:
    low, high = _plain_ranks(settings)
    if settings.skip != "none" and (settings.equal or settings.sets != "same"):
        match = _set(low) if settings.equal else _set(low, 2)
        yield Point(f"Playing the same rank as the top is a match. {settings.sentence('skip')}", (_set(low), match))
    if settings.complete_four:
        yield Point(settings.sentence("complete-four"), (_set(low, 3), _set(low)))
    if settings.revolution:
        yield Point(settings.sentence("revolution"), (_set(high, 4),))
    if settings.suit_lock:
        yield Point(settings.sentence("suit-lock"), ((Card(low, suit="d"),), (Card(high, suit="d"),)))
    if settings.foul_finish:
        yield Point(settings.sentence("foul-finish"))
    if settings.finish_on_two == "last":
        yield Point(settings.sentence("finish-on-two"), (_set("2"),))
    if settings.fall:
        yield Point(settings.sentence("fall"))


def _special_cards(settings: Settings) -> Iterator[Point]:
    for power in settings.powers:
        if power.does not in ("clear", "drink"):  # Those have lessons of their own.
            yield Point(power.sentence, (_set(power.rank),))
    if settings.jokers != "none":
        yield Point(settings.sentence("jokers"), (_set(JOKER),))
    if settings.spade_three:
        yield Point(settings.sentence("spade-three"), (_set(JOKER), (Card("3", suit="s"),)))
    for rule in settings.table_rules:
        yield Point(rule.sentence, (_set(rule.rank),) if rule.rank else ())


def _drinks(settings: Settings) -> Iterator[Point]:
    if not settings.drinks:
        return
    yield Point("Drink when you pass, are skipped, or are told to by someone above you. Anyone may take marks instead.")
    if "3" in settings.ranks:
        yield Point("Before the first play, hand a 3 to someone and they drink.", (_set("3"),))
    if settings.social:
        yield Point("On a social, everyone drinks.", (_set(_plain_ranks(settings)[0], 4),))
    for power in settings.powers:
        if power.does == "drink":
            yield Point(power.sentence, (_set(power.rank),))


def _between_rounds(settings: Settings) -> Iterator[Point]:
    titles = settings.ladder
    if settings.swap == "none":
        yield Point(f"The {titles.asshole} deals. {settings.sentence('lead')}")
    else:
        back = "their lowest" if settings.give_back == "lowest" else "any cards"
        text = f"The {titles.asshole} deals, and owes their best to the {titles.president}, who gives back {back}."
        yield Point(text, (_set(settings.ranks[-1], 2 if settings.swap == "two" else 1),))
    if settings.streak_rule != "none":
        yield Point(settings.sentence("streak-rule"))
    if settings.finish:
        yield Point(settings.sentence("finish"))
