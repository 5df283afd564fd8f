"""A whole night as a JSON file: writing one, and checking and storing one."""

import json
import re
import unicodedata
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import msgspec

from scorekeeper.night.events import FORMAT_VERSION, Ended, Entry, Reopened, Undone
from scorekeeper.night.limits import MAX_EVENTS, MAX_FILE_BYTES
from scorekeeper.night.validation import validated
from scorekeeper.pacing import paced
from scorekeeper.rules import BadInput
from scorekeeper.store import directory, log
from scorekeeper.store.access import Device
from scorekeeper.store.database import Taken

from .ledgers import Unreadable
from .nights import Nights, new_id

FORMAT = "scorekeeper-night"
MAX_FILE_MB = MAX_FILE_BYTES >> 20
OUTCOMES = {
    "new": "The night was imported.",
    "extended": "That night was here already, and now has the file’s later entries too.",
    "unchanged": "That night is here already, with all that the file holds. Nothing changed.",
}


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class _File(msgspec.Struct):
    entries: list[msgspec.Raw]


class Imported(NamedTuple):
    night: str
    outcome: Literal["new", "extended", "unchanged"]


def export_night(nights: Nights, night: str, head: int) -> bytes:
    """One entry a line, so that the file reads and compares well. It is ASCII, which no shell or editor garbles."""
    lines = ",\n".join(map(_escaped, paced(log.read_json(nights.database, night, 1, head)))).encode()
    return b'{"format":"%s","version":%d,"entries":[\n%s\n]}\n' % (FORMAT.encode(), FORMAT_VERSION, lines)


def _escaped(line: str) -> str:
    return line if line.isascii() else re.sub("[^\x00-\x7f]+", lambda run: json.dumps(run[0])[1:-1], line)


def import_night(nights: Nights, data: bytes, host: Device | None, hosted: Collection[str] | None) -> Imported:
    """Store a file. `hosted` is the crews whose nights it may extend, or None for all. Raises BadInput."""
    entries = read_file(data)
    ledger = validated(entries, paced(entries))
    copies = [
        copy
        for copy in directory.copies_of(nights.database, ledger.night.key)
        if (hosted is None or copy.crew_id in hosted) and _is_readable(nights, copy.id)
    ]
    if not copies:
        nights.create(night := new_id(), entries, ledger, host)
        return Imported(night, "new")
    for copy in copies:
        if parting := _parting(nights.entries(copy.id, 1, copy.head), entries):
            continue
        if len(entries) <= copy.head:
            return Imported(copy.id, "unchanged")
        try:
            nights.append(copy.id, entries[copy.head - 1], entries[copy.head :], ledger)
        except Taken as error:
            raise BadInput("That night changed during the import, so nothing was stored. Try again.") from error
        return Imported(copy.id, "extended")
    raise BadInput(f"That night is here already, and the two have diverged from entry {parting}. Nothing was stored.")


def _is_readable(nights: Nights, night: str) -> bool:
    """A damaged copy must not keep a good one out."""
    try:
        nights.ledgers.latest(night)
    except Unreadable:
        return False
    return True


def _parting(ours: Sequence[Entry], theirs: Sequence[Entry]) -> int:
    """The first entry at which two logs differ, or 0."""
    return next((one.seq for one, other in zip(paced(ours), theirs, strict=False) if one != other), 0)


def read_file(data: bytes) -> list[Entry]:
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"An imported file is at most {MAX_FILE_MB} MB.")
    entries: list[Entry] = []
    where = "The file is damaged, or is not a night’s JSON"
    try:
        text = unicodedata.normalize("NFC", data.decode(json.detect_encoding(data)))
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT or header.version < 1:
            raise BadInput("That is not a night exported from Scorekeeper.")
        if header.version > FORMAT_VERSION:
            raise BadInput(f"That file is format {header.version}, from a newer Scorekeeper. Upgrade to import it.")
        decode = msgspec.json.Decoder(Entry).decode
        for raw in paced(msgspec.json.decode(text, type=_File).entries):
            where = f"Entry {len(entries) + 1} is damaged"
            entries.append(entry := decode(raw))
            if len(entries) > MAX_EVENTS and not isinstance(entry.event, Undone | Ended | Reopened):
                raise BadInput(f"A night holds at most {MAX_EVENTS:,} events, and that file has more.")
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(f"{where}: {str(error)[:200]}.") from error
    return entries
