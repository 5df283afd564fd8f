"""Taking an action back, putting it back, and finding the later actions that cannot stand with that."""

from collections.abc import Iterator

from msgspec.structs import replace

from scorekeeper.night.apply import apply
from scorekeeper.night.check import check
from scorekeeper.night.commands import Drink, Redo, Undo
from scorekeeper.night.events import Drank, Entry, Event, Redone, Started, Undone
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.reports.history import tell
from scorekeeper.night.state import Night
from scorekeeper.night.tap import Occasion
from scorekeeper.night.validation import validate
from scorekeeper.rules import BadInput
from scorekeeper.rules.words import count, listed

from .drinks import drinks_left

NAMED_DEPENDENTS = 5


def undo(ledger: Ledger, command: Undo, occasion: Occasion) -> Undone | Redone | Reply:
    if command.action in ledger.undone:
        return same("That was already taken back.")
    event = _entry(occasion, command.action).event
    if isinstance(event, Redone):
        return _undo_a_redo(ledger, command, event, occasion)
    if isinstance(event, Started | Undone):
        raise Refusal("That cannot be taken back.")
    if isinstance(event, Drank):  # Nothing depends on one, so there is no need to fold the log to find out.
        return Undone((command.action,))
    return Undone((command.action, *_agreed_dependents(ledger, command, {command.action}, occasion)))


def _undo_a_redo(ledger: Ledger, command: Undo, event: Redone, occasion: Occasion) -> Undone | Redone | Reply:
    """For a phone that cancels a Put it back after sending it. Whatever had to make room for that stands again."""
    if not (standing := [seq for seq in event.actions if seq not in ledger.undone]):
        return same("That was already taken back.")
    made_room = _within_limits(ledger.night, sorted(ledger.undone.intersection(event.instead_of)), occasion)
    taken = (*standing, *_agreed_dependents(ledger, command, {*standing, *made_room}, occasion))
    return Redone(tuple(made_room), taken) if made_room else Undone(taken)


def redo(ledger: Ledger, command: Redo, occasion: Occasion) -> Redone | Reply:
    entry = _entry(occasion, command.action)
    named = entry.event.actions if isinstance(entry.event, Undone) else (command.action,)
    if not (actions := sorted(ledger.undone.intersection(named))):
        return same("That already stands.")
    if len(actions) == 1:
        _check_nobody_drinks_too_much(ledger.night, _entry(occasion, actions[0]))
    else:
        actions = _within_limits(ledger.night, actions, occasion)
        if not actions:
            raise Refusal("Those drinks would now pass a limit. Put them back one at a time from History.")
    return Redone(tuple(actions), _agreed_dependents(ledger, command, set(actions), occasion))


def _entry(occasion: Occasion, seq: int) -> Entry:
    if not (entry := occasion.entry(seq)):
        raise Refusal("There is no such action in this night.")
    return entry


def _over_their_limits(night: Night, event: Event) -> list[str]:
    """An entry keeps its drinks as drinks, and a limit may have been reached while it was taken back."""
    if not isinstance(event, Drank) or not night.settings.drinks:
        return []
    shares = (share for share in event.shares if share.player in night.players)
    return [share.player for share in shares if share.drinks > drinks_left(night, share.player)]


def _check_nobody_drinks_too_much(night: Night, entry: Entry) -> None:
    if isinstance(event := entry.event, Drank) and (over := _over_their_limits(night, event)):
        players, first = tuple(share.player for share in event.shares), event.shares[0]
        afresh = Drink(event.round, event.cause, players, first.drinks + first.marks, event.giver, event.rule)
        fix = Fix("Record it again, with marks", replace(afresh, reverse=event.reverse, anyway=True, another=True))
        raise Refusal(f"That is more than {listed(map(night.name, over))} can drink now.", fix)


def _within_limits(night: Night, actions: list[int], occasion: Occasion) -> list[int]:
    """Of several actions put back together, all but the drinks that would now pass a limit."""
    if not actions:
        return []
    kept, wanted = [], set(actions)
    for entry in occasion.entries(actions[0], actions[-1]):
        if entry.seq in wanted and not _over_their_limits(night, entry.event):
            kept.append(entry.seq)
            if isinstance(entry.event, Drank):
                night = apply(night, entry)
    return kept


def _agreed_dependents(ledger: Ledger, command: Undo | Redo, flipped: set[int], occasion: Occasion) -> tuple[int, ...]:
    dependents = list(_dependents(ledger, flipped, occasion))
    seqs = tuple(entry.seq for entry in dependents)
    agreement = f"{len(seqs)}-{sum(seqs)}"
    if seqs and command.along_with != agreement:
        named = [tell(ledger, entry) for entry in dependents[:NAMED_DEPENDENTS]]
        if len(seqs) > NAMED_DEPENDENTS:
            named.append(f"And {len(seqs) - NAMED_DEPENDENTS} more.")
        label = "Take them back together" if isinstance(command, Undo) else "Put it back instead"
        text = f"{count(len(seqs), 'later action')} would have to go too: {' '.join(named)}"
        raise Refusal(text, Fix(label, replace(command, along_with=agreement)))
    return seqs


def _dependents(ledger: Ledger, flipped: set[int], occasion: Occasion) -> Iterator[Entry]:
    """Fold the log as it stands, beside the log with these actions undone or put back. Yield what the change breaks."""
    first = min(flipped)
    actual, log = ledger.from_before(first, occasion.records)
    changed = actual
    for entry in log:
        stands = ledger.stands(entry)
        if entry.seq < first:
            changed = actual = apply(actual, entry) if stands else actual
            continue
        if entry.seq in flipped and not stands:
            if misfit := _misfit(changed, entry):
                raise Refusal(f"That no longer fits, so it cannot be put back. {misfit}")
            changed = apply(changed, entry)
        elif stands and entry.seq not in flipped:
            if _is_broken(actual, changed, entry):
                yield entry
            else:
                changed = apply(changed, entry)
        if stands:
            actual = apply(actual, entry)


def _is_broken(actual: Night, changed: Night, entry: Entry) -> bool:
    """An old entry that today's checks would refuse either way does not depend on the change."""
    try:
        validate(changed, entry)
    except BadInput:
        return True
    return bool(_misfit(changed, entry)) and not _misfit(actual, entry)


def _misfit(night: Night, entry: Entry) -> str:
    try:
        validate(night, entry)
        check(night, entry)
    except BadInput as error:
        return str(error)
    return ""
