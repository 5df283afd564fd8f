"""How each player is told from the others at a glance: a colour, an initial and a short name."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from wcwidth import iter_graphemes, wcswidth

from scorekeeper.night.colours import in_colour
from scorekeeper.night.events import Person
from scorekeeper.night.limits import BUSY_TABLES
from scorekeeper.night.state import Night, isolated
from scorekeeper.rules.names import name_key
from scorekeeper.rules.words import listed

SHORT_NAME = 10  # In Latin letters. A Chinese character or an emoji is two of them wide.
MOST_NAMED = 3


class Look(NamedTuple):
    name: str
    short: str  # No two players share one,
    initial: str  # nor this, which is one letter where one is enough.
    colour: int

    @property
    def has_wide_initial(self) -> bool:
        return wcswidth(self.initial) > 2


def looks(night: Night) -> Mapping[str, Look]:
    """By player id, for everyone who has been in the night."""
    return looks_of(tuple(night.players.values()))


@lru_cache(BUSY_TABLES)
def looks_of(people: tuple[Person, ...]) -> Mapping[str, Look]:
    """By id. The people come in the order in which they joined."""
    initials = _one_each([_initials(person.name) for person in people])
    shorts = _one_each([_short_names(person.name) for person in people])
    return {
        person.id: Look(person.name, short, initial, person.colour or 0)
        for person, short, initial in zip(in_colour(people), shorts, initials, strict=True)
    }


def named(players: Sequence[Look]) -> str:
    """For a headline: a few names, or else how many there are, so that none is picked out from their equals."""
    if len(players) > MOST_NAMED:
        return f"{len(players)} players"
    return listed(isolated(look.name) for look in players)


def _one_each(choices: Sequence[Sequence[str]]) -> list[str]:
    """From each list, best first, a label that could be nobody else's, or failing that one that is still free."""
    claims = Counter(key for labels in choices for key in set(map(name_key, labels)))
    taken: set[str] = set()
    chosen = []
    for labels in choices:
        label = _best(labels, claims, taken)
        taken.add(name_key(label))
        chosen.append(label)
    return chosen


def _best(labels: Sequence[str], claims: Counter[str], taken: set[str]) -> str:
    unshared = [label for label in labels if claims[name_key(label)] == 1]
    # The first of several labels says least, so it is no use to anyone once two could claim it.
    free = [label for label in labels[1:] or labels if name_key(label) not in taken]
    numbered = (f"{labels[0]}{number}" for number in count(1))
    return next(iter(unshared or free), "") or next(n for n in numbered if name_key(n) not in taken | claims.keys())


def _initials(name: str) -> list[str]:
    """The first letter, then that with the start of a later word, then that with any later letter."""
    words = [letters for word in name.split() if (letters := _letters(word))] or [[*iter_graphemes(name.strip())]]
    first = words[0][0].title()
    word_starts = [word[0].title() for word in reversed(words[1:])]
    others = [letter.lower() for word in reversed(words) for letter in word[1:]]
    return [first, *(first + second for second in (*word_starts, *others))]


def _letters(word: str) -> list[str]:
    return [letter for letter in iter_graphemes(word) if letter.isalnum() or not letter.isascii()]


def _short_names(name: str) -> list[str]:
    """The name or its first words, else its start with more and more of what comes later."""
    if wcswidth(name) <= SHORT_NAME:
        return [name]
    words = name.split()
    first_words = [" ".join(words[:kept]) for kept in range(len(words) - 1, 0, -1)]
    letters, last_word = [*iter_graphemes(name)], [*iter_graphemes(words[-1])]
    endings = [""]
    if len(words) > 1 and words[-1].isdigit() and len(last_word) <= 4:
        endings.append(f" {words[-1]}")  # Part of a number would be another number.
    elif len(words) > 1:
        endings += [" " + "".join(last_word[:kept]) for kept in (1, 2, 3)]
    endings += ["".join(letters[start : start + 2]) for start in range(len(letters) - 2, 1, -1)]
    clipped = [f"{_start(letters, SHORT_NAME - 1 - wcswidth(ending))}…{ending}" for ending in endings]
    return [label for label in first_words if 2 < wcswidth(label) <= SHORT_NAME] + clipped


def _start(letters: Iterable[str], width: int) -> str:
    kept = ""
    for letter in letters:
        if wcswidth(kept + letter) > width:
            break
        kept += letter
    return kept.rstrip()
