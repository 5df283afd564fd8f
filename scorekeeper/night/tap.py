"""A tap, and what was going on round it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from .commands import Command
from .events import Entry, Person

SAME_EVENT_MS = 5_000  # Two phones that tap the same thing this close together are recording one event.
_LOOK_BACK = 12  # How many entries that a phone had already seen can be that close to its tap.


class Tap(NamedTuple):
    command: Command
    phone: str
    id: str  # The phone's own name for it, the same on every resend.
    at: int
    seen: int  # How far the log had got on the phone's screen.
    by_host: bool = False
    who: str = ""  # The player that the phone said it was.


class Records(Protocol):
    """What a few taps must look up, since it is too much to keep at hand."""

    def entries(self, first: int, last: int) -> Iterable[Entry]:
        """The log from one sequence number to another."""

    def echoes(self, phone: str) -> Mapping[str, int]:
        """This phone's taps that were counted as another phone's: the entry for each tap id."""

    def people(self, names: Sequence[str]) -> list[Person]:
        """The crew's people with these names, and new people for the names that it does not know."""

    def is_someone_else(self, player: str, name: str) -> bool:
        """Whether the crew knows this name as that of a person who is not this player."""


class Log(Protocol):
    """The part of a ledger that an occasion reads."""

    @property
    def seq(self) -> int: ...

    @property
    def latest_at(self) -> int: ...

    def stands(self, entry: Entry) -> bool: ...

    def entries(self, first: int, last: int, records: Records) -> Iterable[Entry]: ...


class Occasion:
    """A tap among the other entries. Every rule about a tap that arrives late goes by `since`."""

    def __init__(self, tap: Tap, log: Log, records: Records) -> None:
        self.tap, self.records, self._log = tap, records, log

    @cached_property
    def since(self) -> list[Entry]:
        """What has happened since the tap was made. Whatever its phone had seen came first, whatever the clock says."""
        if self.tap.at >= self._log.latest_at:
            return []
        return [entry for entry in self._standing(self.tap.seen + 1) if entry.at > self.tap.at]

    def tapped_together(self) -> list[Entry]:
        """What other phones tapped at about the same moment, earliest first."""
        tap = self.tap
        if tap.at - SAME_EVENT_MS > self._log.latest_at:
            return []
        others = (entry for entry in self._standing(tap.seen + 1 - _LOOK_BACK) if entry.phone != tap.phone)
        return sorted((entry for entry in others if abs(entry.at - tap.at) <= SAME_EVENT_MS), key=lambda e: e.at)

    def entry(self, seq: int) -> Entry | None:
        return next(iter(self.entries(seq, seq)), None)

    def entries(self, first: int, last: int) -> Iterable[Entry]:
        return self._log.entries(first, last, self.records)

    def _standing(self, first: int) -> Iterable[Entry]:
        return filter(self._log.stands, self.entries(first, self._log.seq))
