"""A night or a whole crew as a JSON file: writing one, and reading and checking one."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, NamedTuple

import msgspec

from scorekeeper.crew.rule_sets import MAX_RULE_SETS, RuleSet
from scorekeeper.crew.seasons import Season, checked
from scorekeeper.night.baseline import read_settings, write_settings
from scorekeeper.night.events import FORMAT_VERSION, Ended, Entry, Reopened, Undone
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.limits import MAX_EVENTS, MAX_FILE_BYTES
from scorekeeper.night.validation import validated
from scorekeeper.pacing import paced
from scorekeeper.rules import BadInput
from scorekeeper.rules.names import read_name
from scorekeeper.store import log

from .crews import Crew, Crews
from .nights import Nights
from .rule_sets import RuleSets

FORMAT, CREW_FORMAT = "scorekeeper-night", "scorekeeper-crew"
MAX_FILE_MB = MAX_FILE_BYTES >> 20
MAX_NIGHTS = 5_000  # In a crew's file.
LATEST_TIME = 2**53
_CSV_HEADING = re.compile(r'"?Round"?[,;\t]"?Player')


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class _NightFile(msgspec.Struct):
    entries: list[msgspec.Raw]


class _RuleSet(msgspec.Struct):
    name: str
    settings: dict[str, str]


class _CrewFile(msgspec.Struct):
    nights: Annotated[list[_NightFile], msgspec.Meta(max_length=MAX_NIGHTS)]
    name: str = ""
    merges: dict[str, str] = {}
    seasons: list[Season] = []
    rule_sets: Annotated[list[_RuleSet], msgspec.Meta(max_length=MAX_RULE_SETS)] = []


class Log(NamedTuple):
    entries: list[Entry]
    ledger: Ledger


class Contents(NamedTuple):
    nights: list[Log]
    is_crew: bool = False
    name: str = ""
    merges: Mapping[str, str] = {}
    seasons: Sequence[Season] = ()
    rule_sets: Sequence[RuleSet] = ()


def export_night(nights: Nights, night: str, head: int) -> bytes:
    """One entry a line, so that the file reads and compares well. It is ASCII, which no shell or editor garbles."""
    lines = ",\n".join(map(_escaped, paced(log.read_json(nights.database, night, 1, head)))).encode()
    return b'{"format":"%s","version":%d,"entries":[\n%s\n]}\n' % (FORMAT.encode(), FORMAT_VERSION, lines)


def _escaped(line: str) -> str:
    return line if line.isascii() else re.sub("[^\x00-\x7f]+", lambda run: json.dumps(run[0])[1:-1], line)


def export_crew(crews: Crews, crew: Crew) -> bytes:
    """Each night is in it as its own file would be. A damaged one is left out, since it would spoil the import."""
    rule_sets = [_RuleSet(each.name, write_settings(each.settings)) for each in RuleSets(crews.nights).of(crew.id)]
    about = {"name": crew.given_name, "merges": crew.roster.aliases, "seasons": crew.seasons, "rule_sets": rule_sets}
    lines = [f'"{key}":{_escaped(msgspec.json.encode(value).decode())},\n' for key, value in about.items()]
    readable = [night for night, digest in zip(crew.nights, crew.roster.digests, strict=True) if digest.is_readable]
    nights = b",".join(export_night(crews.nights, night.id, night.head) for night in paced(readable))
    head = f'{{"format":"{CREW_FORMAT}","version":{FORMAT_VERSION},\n{"".join(lines)}'
    return b'%s"nights":[\n%s]}\n' % (head.encode(), nights)


def read_file(data: bytes) -> Contents:
    """A night's file or a crew's. Raises BadInput."""
    if data.startswith(b"SQLite format 3"):
        raise BadInput("That is a backup, which is restored and not imported. Import takes a JSON file.")
    with _damage_to("The file is damaged, or is not the JSON of a night or a crew"):
        text = unicodedata.normalize("NFC", data.decode(json.detect_encoding(data)))
        if _CSV_HEADING.match(text):
            raise BadInput("That is the CSV, which is for spreadsheets. Import the file from Download JSON instead.")
        header = msgspec.json.decode(text, type=_Header)
        if header.format not in (FORMAT, CREW_FORMAT) or header.version < 1:
            raise BadInput("That is not a night exported from Scorekeeper, nor a crew.")
        if header.version > FORMAT_VERSION:
            raise BadInput(f"That file is format {header.version}, from a newer Scorekeeper. Upgrade to import it.")
        if header.format == CREW_FORMAT:
            return _read_crew(msgspec.json.decode(text, type=_CrewFile))
        if len(data) > MAX_FILE_BYTES:
            raise BadInput(f"A night’s file is at most {MAX_FILE_MB} MB.")
        return Contents([_read_night(msgspec.json.decode(text, type=_NightFile))])


def _read_night(file: _NightFile) -> Log:
    entries: list[Entry] = []
    decode = msgspec.json.Decoder(Entry).decode
    try:
        for raw in paced(file.entries):
            entries.append(entry := decode(raw))
            if len(entries) > MAX_EVENTS and not isinstance(entry.event, Undone | Ended | Reopened):
                raise BadInput(f"A night holds at most {MAX_EVENTS:,} events, and that file has more.")
    except msgspec.DecodeError as error:
        raise BadInput(f"Entry {len(entries) + 1} is damaged: {str(error)[:200]}.") from error
    return Log(entries, validated(entries, paced(entries)))


def _read_crew(file: _CrewFile) -> Contents:
    logs: dict[str, Log] = {}
    for number, night in enumerate(paced(file.nights), 1):
        with _about(f"Night {number} of the file"):
            read = _read_night(night)
            if logs.setdefault(read.ledger.night.key, read) is not read:
                raise BadInput("It is there twice.")
    if not logs:
        raise BadInput("That crew’s file has no nights.")
    players = {player for each in logs.values() for player in each.ledger.night.players}
    if not players.issuperset([*file.merges, *file.merges.values()]):
        raise BadInput("The file merges a player who is in none of its nights.")
    with _about("The file’s seasons"):
        if not all(0 <= at <= LATEST_TIME for each in file.seasons for at in (each.starts_at, each.closed_at or 0)):
            raise BadInput("One has a date that cannot be.")
        seasons = checked(file.seasons)
    with _about("The file’s rule sets"):
        sets = [RuleSet(read_name(each.name), read_settings(each.settings).changed({})) for each in file.rule_sets]
    with _about("The crew’s name"):
        name = read_name(file.name) if file.name else ""
    return Contents(list(logs.values()), True, name, file.merges, seasons, sets)


@contextmanager
def _damage_to(what: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(f"{what}: {str(error)[:200]}.") from error


@contextmanager
def _about(part: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{part}: {error}") from error
