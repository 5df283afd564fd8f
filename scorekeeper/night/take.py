"""One tap, from the log to its reply. The server, the demo and the tests all come through here."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from scorekeeper.rules import BadInput, Settings

from .actions.rounds import result_of
from .apply import effect
from .baseline import write_settings
from .check import check, check_event
from .decide import decide
from .events import Ended, Entry, MayEndRound, Person, Redone, Reopened, Started, Undone
from .ledger import Ledger, exported_size, extend, replay
from .limits import MAX_EVENTS, MAX_FILE_BYTES, MAX_NIGHT_BYTES, MAX_PHONES
from .replies import Refusal, Reply, refused
from .reports.advice import saved
from .state import NO_ORDER, Finish, Night
from .tap import Occasion, Records, Tap
from .validation import validate

_decode, _encode = msgspec.json.Decoder(Entry).decode, msgspec.json.Encoder().encode
_ROOM_TO_END = 1_000  # Bytes, for the last entry and the file's first and last lines.


def start(
    key: str,
    people: Sequence[Person],
    settings: Settings,
    dealer: str,
    phone: str,
    at: int,
    utc_offset: int | None,
    carried_over: Finish = NO_ORDER,
) -> Ledger:
    """A night of one entry. Raises BadInput."""
    event = Started(key, tuple(people), write_settings(settings), dealer, utc_offset, *carried_over)
    entry = Entry(1, at, phone, "start", event)
    validate(Night(), entry)
    _check_can_be_read_back(entry)
    return replay([entry], frozenset())


def take(ledger: Ledger, tap: Tap, records: Records) -> tuple[Ledger, Reply]:
    """The ledger after the tap, and what to tell the phone. A saved tap is the ledger's last entry."""
    try:
        decided = decide(ledger, Occasion(tap, ledger, records))
        if isinstance(decided, Reply):
            return ledger, decided
        who = tap.who if tap.who in ledger.night.players else ""
        entry = _completed(ledger.night, Entry(ledger.seq + 1, tap.at, tap.phone, tap.id, decided, who))
        _check_there_is_room(ledger, entry)
        _check_can_be_read_back(entry)
    except BadInput as error:
        return ledger, refused(error)
    after = extend(ledger, entry, records)
    return after, saved(ledger.night, after, entry)


def _completed(night: Night, entry: Entry) -> Entry:
    """The entry once checked, with the result of any round that it ends."""
    event = entry.event
    if isinstance(event, Undone | Redone):
        return entry  # Deciding it has checked everything that it takes back or puts back.
    if isinstance(event, MayEndRound):
        validate(night, entry)
        check_event(night, entry)
        entry = replace(entry, event=replace(event, result=result_of(effect(night, entry))))
    validate(night, entry)
    check(night, entry)
    return entry


def _check_there_is_room(ledger: Ledger, entry: Entry) -> None:
    """A full night can still be put right and ended, and its export always fits an import."""
    event, size = entry.event, ledger.size + exported_size(entry)
    if entry.phone not in ledger.phones and len(ledger.phones) >= MAX_PHONES:
        raise Refusal(f"At most {MAX_PHONES:,} phones can record in one night.")
    if isinstance(event, Ended):
        return
    if isinstance(event, Undone | Reopened) and size <= MAX_FILE_BYTES - _ROOM_TO_END:
        return
    if ledger.seq >= MAX_EVENTS:
        raise Refusal(f"A night holds at most {MAX_EVENTS:,} events. End it and start the next.")
    if size > MAX_NIGHT_BYTES:
        raise Refusal(f"A night holds at most {MAX_NIGHT_BYTES >> 20} MB. End it and start the next.")


def _check_can_be_read_back(entry: Entry) -> None:
    """The format's limits apply on reading, so an entry past one would be stored and then make its night unreadable."""
    try:
        _decode(_encode(entry))
    except msgspec.ValidationError as error:
        raise Refusal(f"That is more than one entry can hold: {error}.") from error
