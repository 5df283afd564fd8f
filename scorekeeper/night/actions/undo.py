"""Taking an action back, putting it back, and finding the later actions that cannot stand with that."""

from msgspec.structs import replace

from scorekeeper.night.commands import Redo, Undo
from scorekeeper.night.events import Drank, Entry, Redone, Started, Undone
from scorekeeper.night.evolve import evolve
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.replies import AlreadySo, Fix, Refusal
from scorekeeper.night.reports.history import tell
from scorekeeper.night.tap import Tap
from scorekeeper.rules import BadInput
from scorekeeper.rules.words import count

NAMED_DEPENDENTS = 5


def undo(ledger: Ledger, command: Undo, tap: Tap) -> Undone | AlreadySo:
    if command.action in ledger.undone:
        return AlreadySo("That was already taken back.")
    event = _entry(ledger, command.action, tap).event
    if isinstance(event, Redone):  # A phone that cancels a Put it back after sending it.
        return undo(ledger, replace(command, action=event.actions[0]), tap)
    if isinstance(event, Started | Undone):
        raise Refusal("That cannot be taken back.")
    if isinstance(event, Drank):  # Nothing depends on one, so there is no need to fold the log to find out.
        return Undone((command.action,))
    return Undone((command.action, *_agreed_dependents(ledger, command, {command.action}, tap)))


def redo(ledger: Ledger, command: Redo, tap: Tap) -> Redone | AlreadySo:
    event = _entry(ledger, command.action, tap).event
    actions = ledger.undone.intersection(event.actions if isinstance(event, Undone) else [command.action])
    if not actions:
        return AlreadySo("That already stands.")
    return Redone(tuple(sorted(actions)), _agreed_dependents(ledger, command, set(actions), tap))


def _entry(ledger: Ledger, seq: int, tap: Tap) -> Entry:
    if not 1 <= seq <= ledger.seq:
        raise Refusal("There is no such action in this night.")
    first = ledger.recent[0].seq
    return ledger.recent[seq - first] if seq >= first else next(iter(tap.entries(seq, seq)))


def _agreed_dependents(ledger: Ledger, command: Undo | Redo, flipped: set[int], tap: Tap) -> tuple[int, ...]:
    """Fold the log with these actions undone or put back. Whatever then misfits must go, if the table agrees."""
    night, log = ledger.since(min(flipped), tap.entries)
    dependents = []
    for entry in log:
        if ledger.stands(entry) == (entry.seq in flipped):
            continue
        try:
            night = evolve(night, entry)
        except BadInput as misfit:
            if entry.seq in flipped:
                raise Refusal(f"That no longer fits, so it cannot be put back. {misfit}") from misfit
            dependents.append(entry)
    seqs = tuple(entry.seq for entry in dependents)
    agreement = f"{len(seqs)}-{sum(seqs)}"
    if seqs and command.along_with != agreement:
        named = " ".join(tell(ledger, entry) for entry in dependents[:NAMED_DEPENDENTS])
        more = f" And {len(seqs) - NAMED_DEPENDENTS} more." if len(seqs) > NAMED_DEPENDENTS else ""
        label = "Take them back together" if isinstance(command, Undo) else "Put it back instead"
        text = f"{count(len(seqs), 'later action')} would have to go too: {named}{more}"
        raise Refusal(text, Fix(label, replace(command, along_with=agreement)))
    return seqs
