"""Names of players and titles, as people type or paste them."""

import re
import unicodedata

from .errors import BadInput

MIN_PLAYERS, MAX_PLAYERS = 3, 30
MAX_NAME = 40

_SEPARATOR = re.compile("[,;\t\n\r\x0b\x0c\x85\u2028\u2029，；、،؛]")
# Control characters, the byte-order mark and direction overrides. Joiners stay: emoji and some scripts need them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_NOT_A_DIFFERENCE = re.compile("[ \u200c\u200d\ufe0e\ufe0f]")


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def name_key(name: str) -> str:
    """Names with the same key are the same name."""
    return _NOT_A_DIFFERENCE.sub("", unicodedata.normalize("NFKC", tidy(name)).casefold())


def read_names(text: str) -> list[str]:
    """Split a list on line ends, commas, semicolons or tabs, refusing a name that is too long or given twice."""
    names: dict[str, str] = {}
    for name in map(tidy, _SEPARATOR.split(text)):
        if not (key := name_key(name)):
            continue
        if len(name) > MAX_NAME:
            raise BadInput(f"“{name[:MAX_NAME]}…” is too long: a name has at most {MAX_NAME} characters.")
        if key in names:
            raise BadInput(f"“{names[key]}” and “{name}” are the same name. Add an initial to one of them.")
        names[key] = name
    return list(names.values())


def read_name(text: str) -> str:
    names = read_names(text)
    if len(names) != 1:
        raise BadInput("Type one name, without commas or semicolons.")
    return names[0]


def check_head_count(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise BadInput(f"The game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, and that is {players}.")
