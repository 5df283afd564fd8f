"""A tap's circumstances: everything from outside the night that deciding it may need."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from .events import Entry, Person

SAME_EVENT_MS = 5_000  # Two phones that tap the same thing this close together are recording one event.


class Tap(NamedTuple):
    """The lookups are functions because few commands need them and each costs a query."""

    at: int
    phone: str
    by_host: bool
    identify: Callable[[list[str]], list[Person]]  # The crew's people by name, or new ones.
    drinks_between: Callable[[int, int], Iterable[Entry]]  # Other phones' entries that this one has not echoed.
    entries: Callable[[int, int], Iterable[Entry]]  # The log from one sequence number to another.
    rule_on: Callable[[str], str]  # The referee's sentence for a question.
