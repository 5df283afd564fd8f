"""A night's log, folded: the state, what has been undone, and enough of the tail to undo recent actions cheaply."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.rules import BadInput

from .events import Entry, Joined, Redone, Started, Undone
from .evolve import evolve
from .limits import MAX_PHONES
from .replies import Refusal
from .state import Night, isolated

RECENT = 24
Entries = Callable[[int, int], Iterable[Entry]]


class Ledger(Struct, frozen=True):
    night: Night = Night()
    seq: int = 0
    undone: frozenset[int] = frozenset()
    recent: tuple[Entry, ...] = ()
    before_recent: Night = Night()
    # These two take in undone entries too, since the history still tells them.
    phones: dict[str, int] = {}
    ever_joined: dict[str, str] = {}

    def name(self, player: str) -> str:
        known = self.night.players.get(player)
        return isolated(known.name if known else self.ever_joined.get(player, "someone"))

    def stands(self, entry: Entry) -> bool:
        return _stands(entry, self.undone)

    def since(self, seq: int, entries: Entries) -> tuple[Night, Iterable[Entry]]:
        """A state from before this sequence number, and every entry after that state."""
        if seq >= self.recent[0].seq:
            return self.before_recent, self.recent
        return Night(), entries(1, self.seq)


def _stands(entry: Entry, undone: frozenset[int] | set[int]) -> bool:
    return entry.seq not in undone and not isinstance(entry.event, Undone | Redone)


def extend(ledger: Ledger, entry: Entry, entries: Entries) -> Ledger:
    """The ledger with one more entry. `entries` is read only for an undo that reaches past the recent ones."""
    event, undone, base = entry.event, ledger.undone, ledger.before_recent
    if isinstance(event, Undone | Redone):
        taken, restored = _toggled(event)
        undone = undone.difference(restored).union(taken)
        if min(taken + restored) < ledger.recent[0].seq:
            return replay(entries(1, ledger.seq), undone, entry)
        night = base
        for earlier in ledger.recent:
            night = evolve(night, earlier) if _stands(earlier, undone) else night
    else:
        night = evolve(ledger.night, entry)
    recent = (*ledger.recent, entry)
    if len(recent) > RECENT:
        base = evolve(base, recent[0]) if _stands(recent[0], undone) else base
    ledger = _noted(ledger, entry)
    return Ledger(night, entry.seq, undone, recent[-RECENT:], base, ledger.phones, ledger.ever_joined)


def undone_in(log: Sequence[Entry]) -> frozenset[int]:
    """The actions that stand undone at the end of a log. Raises Refusal where an undo names what it could not."""
    undone: set[int] = set()
    undos: set[int] = set()
    for entry in log:
        if isinstance(entry.event, Undone | Redone):
            taken, restored = _toggled(entry.event)
            if any(not 1 < seq < entry.seq or seq in undone or seq in undos for seq in taken) or (
                not undone.issuperset(restored)
            ):
                raise Refusal(f"Entry {entry.seq} takes back or puts back something that it could not have.")
            undone.difference_update(restored)
            undone.update(taken)
            undos.add(entry.seq)
    return frozenset(undone)


def replay(log: Iterable[Entry], undone: frozenset[int], *then: Entry) -> Ledger:
    """Fold a whole log in one pass."""
    ledger, night = Ledger(), Night()
    tail: deque[tuple[Entry, Night]] = deque(maxlen=RECENT)
    for part in (log, then):
        for entry in part:
            tail.append((entry, night))
            try:
                night = evolve(night, entry) if _stands(entry, undone) else night
            except BadInput as misfit:
                raise Refusal(f"Entry {entry.seq} does not fit the entries before it. {misfit}") from misfit
            ledger = _noted(ledger, entry)
    recent = tuple(entry for entry, _ in tail)
    return replace(ledger, night=night, seq=recent[-1].seq, undone=undone, recent=recent, before_recent=tail[0][1])


def _toggled(event: Undone | Redone) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The actions taken back, and those put back."""
    return (event.actions, ()) if isinstance(event, Undone) else (event.instead_of, event.actions)


def _noted(ledger: Ledger, entry: Entry) -> Ledger:
    if entry.phone not in ledger.phones:
        if len(ledger.phones) >= MAX_PHONES:
            raise Refusal(f"At most {MAX_PHONES:,} phones can record in one night.")
        ledger = replace(ledger, phones=ledger.phones | {entry.phone: len(ledger.phones) + 1})
    if isinstance(entry.event, Started | Joined):
        ledger = replace(ledger, ever_joined=ledger.ever_joined | {p.id: p.name for p in entry.event.people})
    return ledger
