"""A whole night as a JSON file: writing one, and checking and storing one."""

import json
import unicodedata
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import msgspec

from scorekeeper.night.events import FORMAT_VERSION, Drank, Ended, Entry, Reopened, SettingsChanged, Undone
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.limits import MAX_EVENTS
from scorekeeper.pacing import paced
from scorekeeper.rules import BadInput
from scorekeeper.rules.settings import is_written
from scorekeeper.store import directory, log
from scorekeeper.store.access import Device
from scorekeeper.store.database import Taken

from .nights import Nights, folded, new_id

FORMAT = "scorekeeper-night"
MAX_FILE_MB = 25
MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024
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
    """One entry a line, so that the file reads and compares well."""
    lines = ",\n".join(paced(log.read_json(nights.database, night, 1, head))).encode()
    return b'{"format":"%s","version":%d,"entries":[\n%s\n]}\n' % (FORMAT.encode(), FORMAT_VERSION, lines)


def import_night(nights: Nights, data: bytes, host: Device | None, hosted: Collection[str] | None) -> Imported:
    """Store a file. `hosted` is the crews whose nights it may extend, or None for all. Raises BadInput."""
    entries = read_file(data)
    ledger = _checked(entries)
    copies = [
        c for c in directory.copies_of(nights.database, ledger.night.key) if hosted is None or c.crew_id in hosted
    ]
    if not copies:
        nights.create(night := new_id(), entries, ledger, host)
        return Imported(night, "new")
    for copy in copies:
        pairs = zip(paced(nights.entries(copy.id, 1, copy.head)), entries, strict=False)
        if parting := next((ours.seq for ours, theirs in pairs if ours != theirs), None):
            continue
        if len(entries) <= copy.head:
            return Imported(copy.id, "unchanged")
        try:
            nights.append(copy.id, entries[copy.head :], ledger)
        except Taken as error:
            raise BadInput("That night changed during the import, so nothing was stored. Try again.") from error
        return Imported(copy.id, "extended")
    raise BadInput(f"That night is here already, and the two have diverged from entry {parting}. Nothing was stored.")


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


def _checked(entries: Sequence[Entry]) -> Ledger:
    if not entries:
        raise BadInput("The file has no entries.")
    taps = set()
    for seq, entry in enumerate(paced(entries), 1):
        if entry.seq != seq:
            raise BadInput(f"Entry {seq} is missing or out of order: entry {entry.seq} stands in its place.")
        if (entry.phone, entry.tap) in taps:
            raise BadInput(f"Entry {seq} repeats an earlier tap.")
        taps.add((entry.phone, entry.tap))
    ledger = folded(entries)
    # Folding passes over undone entries and forgives a social an absent player, but the history still tells both.
    for entry in paced(entries):
        if isinstance(event := entry.event, SettingsChanged) and not all(map(is_written, event.changes.items())):
            raise BadInput(f"Entry {entry.seq} has a house rule that does not exist.")
        if isinstance(event, Drank) and any(share.player not in ledger.ever_joined for share in event.shares):
            raise BadInput(f"Entry {entry.seq} names a player who never joined.")
    return ledger
