"""Choosing players' colours. A colour is a number, and web/palette.py says what each looks like."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from .events import Person
from .limits import COLOURS


def in_colour(people: Iterable[Person], table: Iterable[Person] = (), crew: Iterable[Person] = ()) -> list[Person]:
    """These people, sitting down in turn at a table. Whoever has no colour takes the rarest there, then in the crew."""
    at_the_table, in_the_crew = Counter(p.colour for p in table), Counter(p.colour for p in crew)
    seated = []
    for person in people:
        colour = person.colour or min(range(1, COLOURS + 1), key=lambda c: (at_the_table[c], in_the_crew[c]))
        at_the_table[colour] += 1
        seated.append(replace(person, colour=colour))
    return seated
