"""Names of players and titles: tidying one, telling two apart, and splitting a plain list of them."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from .errors import BadInput

MIN_PLAYERS, MAX_PLAYERS = 3, 30
MAX_NAME = 40

LINE_ENDS = "\n\r\x0b\x0c\x85\u2028\u2029"
SEPARATORS = ",;\t，；、،؛"
# Control characters, the byte-order mark and direction overrides. Joiners stay: emoji and some scripts need them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_NOT_A_DIFFERENCE = re.compile("[ \u200c\u200d\ufe0e\ufe0f]")
# Keyboards choose these for the typist, so they never tell two people apart.
_PLAIN_PUNCTUATION = str.maketrans("’‘ʼʻ`´′“”„‐‑–—", "'''''''\"\"\"----")


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def name_key(name: str) -> str:
    """Names with the same key are the same name."""
    return spelling(name.translate(_PLAIN_PUNCTUATION))


def spelling(name: str) -> str:
    """A name without its case and spacing. No two names in a stored night or list of titles share one."""
    return _NOT_A_DIFFERENCE.sub("", unicodedata.normalize("NFKC", tidy(name)).casefold())


def read_name(text: str) -> str:
    """A field for one name takes its text whole, commas and all."""
    if not name_key(name := tidy(text)):
        raise BadInput("Type a name.")
    if len(name) > MAX_NAME:
        raise BadInput(f"“{name[:MAX_NAME]}…” is too long: a name has at most {MAX_NAME} characters.")
    return name


def split_plainly(text: str) -> list[str]:
    """Split on line ends, commas, semicolons and tabs, and take all else as written. For titles and seat labels."""
    return distinct(re.split(f"[{LINE_ENDS}{SEPARATORS}]", text), spelling)


def distinct(entries: Iterable[str], key: Callable[[str], str] = name_key) -> list[str]:
    """The entries that are not blank, as names. One that is too long or given twice is refused."""
    names: dict[str, str] = {}
    for name in map(read_name, filter(key, entries)):
        if earlier := names.get(key(name)):
            raise BadInput(f"“{earlier}” and “{name}” are the same name. Add an initial to one of them.")
        names[key(name)] = name
    return list(names.values())


def check_head_count(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise BadInput(f"The game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, and that is {players}.")
