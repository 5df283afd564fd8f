"""A night's log, folded: the state, what has been undone, and enough of the tail to undo recent actions cheaply."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

import msgspec
from msgspec import Struct

from .apply import apply
from .events import Entry, Joined, Redone, Started, Undone
from .state import Night, isolated
from .tap import Records

RECENT = 24
_encode = msgspec.json.Encoder().encode


class Ledger(Struct, frozen=True):
    night: Night
    undone: frozenset[int]
    recent: tuple[Entry, ...]
    before_recent: Night
    # The rest take in undone entries too, since the history and the export still hold them.
    phones: dict[str, int]
    ever_joined: dict[str, str]
    latest_at: int
    size: int  # No fewer bytes than its entries take in an export.

    @property
    def seq(self) -> int:
        return self.recent[-1].seq

    def name(self, player: str) -> str:
        known = self.night.players.get(player)
        return isolated(known.name if known else self.ever_joined.get(player, "someone"))

    def stands(self, entry: Entry) -> bool:
        return _stands(entry, self.undone)

    def entries(self, first: int, last: int, records: Records) -> Iterable[Entry]:
        first, last, oldest = max(first, 1), min(last, self.seq), self.recent[0].seq
        if first > last:
            return ()
        if first >= oldest:
            return self.recent[first - oldest : last - oldest + 1]
        return records.entries(first, last)

    def from_before(self, seq: int, records: Records) -> tuple[Night, Iterable[Entry]]:
        """A state from before this sequence number, and every entry after that state."""
        if seq >= self.recent[0].seq:
            return self.before_recent, self.recent
        return Night(), records.entries(1, self.seq)


def _stands(entry: Entry, undone: frozenset[int]) -> bool:
    return entry.seq not in undone and not isinstance(entry.event, Undone | Redone)


def extend(ledger: Ledger, entry: Entry, records: Records) -> Ledger:
    """The ledger with one more entry. `records` is read only for an undo that reaches past the recent ones."""
    event, undone, base = entry.event, ledger.undone, ledger.before_recent
    if isinstance(event, Undone | Redone):
        taken, restored = toggled(event)
        undone = undone.difference(restored).union(taken)
        if min(taken + restored) < ledger.recent[0].seq:
            return replay(_followed_by(records.entries(1, ledger.seq), entry), undone)
        night = base
        for earlier in ledger.recent:
            if _stands(earlier, undone):
                night = apply(night, earlier)
    else:
        night = apply(ledger.night, entry)
    recent = (*ledger.recent, entry)
    if len(recent) > RECENT and _stands(recent[0], undone):
        base = apply(base, recent[0])
    phones, ever_joined = ledger.phones, ledger.ever_joined
    if entry.phone not in phones:
        phones = phones | {entry.phone: len(phones) + 1}
    if isinstance(event, Joined):
        ever_joined = ever_joined | {person.id: person.name for person in event.people}
    latest_at, size = max(ledger.latest_at, entry.at), ledger.size + exported_size(entry)
    return Ledger(night, undone, recent[-RECENT:], base, phones, ever_joined, latest_at, size)


def replay(log: Iterable[Entry], undone: frozenset[int], step: Callable[[Night, Entry], Night] = apply) -> Ledger:
    """Fold a whole log in one pass."""
    night, latest_at, size = Night(), 0, 0
    phones: dict[str, int] = {}
    ever_joined: dict[str, str] = {}
    tail: deque[tuple[Entry, Night]] = deque(maxlen=RECENT)
    for entry in log:
        tail.append((entry, night))
        if _stands(entry, undone):
            night = step(night, entry)
        phones.setdefault(entry.phone, len(phones) + 1)
        if isinstance(entry.event, Started | Joined):
            ever_joined |= {person.id: person.name for person in entry.event.people}
        latest_at, size = max(latest_at, entry.at), size + exported_size(entry)
    return Ledger(night, undone, tuple(entry for entry, _ in tail), tail[0][1], phones, ever_joined, latest_at, size)


def undone_in(log: Sequence[Entry]) -> frozenset[int]:
    """The actions that stand undone at the end of a log."""
    undone: set[int] = set()
    for entry in log:
        if isinstance(entry.event, Undone | Redone):
            taken, restored = toggled(entry.event)
            undone.difference_update(restored)
            undone.update(taken)
    return frozenset(undone)


def toggled(event: Undone | Redone) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The actions taken back, and those put back."""
    if isinstance(event, Undone):
        return event.actions, ()
    return event.instead_of, event.actions


def exported_size(entry: Entry) -> int:
    """With its comma and line end. An export escapes what is not ASCII, which at most triples it."""
    line = _encode(entry)
    return 2 + (len(line) if line.isascii() else 3 * len(line))


def _followed_by(log: Iterable[Entry], last: Entry) -> Iterable[Entry]:
    yield from log
    yield last
