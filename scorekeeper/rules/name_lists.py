"""Lists of players as people type them, or paste them from a chat, a note or a spreadsheet."""

import re
from contextlib import suppress

from .errors import BadInput
from .names import LINE_ENDS, MAX_NAME, MIN_PLAYERS, SEPARATORS, check_head_count, distinct, split_plainly, tidy

MAX_LIST = 5_000
_QUOTED = '["“„”]([^"“„”]*)["“”]'
_SEPARATOR = f"(?!, ?[JS]r\\b)[{SEPARATORS}]"  # The comma in "Bo, Jr" is part of the name.
_AND = r"(?:^| )(?:and|AND|And|[&+/|])(?: |$)"
_MARK = r"(?:\(?\d{1,3}(?:\.?\)|[.:](?!\d)| [-–—] )|#\d{1,3}[.:)]? |\[[ xX]?\]|[-–—*+>] |[•◦▪‣·●○☐☑✓✔✅@]\ufe0f?)"
_LEADING_MARKS = re.compile(rf"^(?:{_MARK} ?|[-–—](?=[^\W\d_]))+")
_NUMBER = re.compile(r"[ .,:/%+-]*\d[\d .,:/%+-]*")
_HEADINGS = {"#", "no", "no.", "number", "seat", "name", "names", "player", "players", "player name"}
_LABEL = re.compile(r"^(?:names|players) ?:", re.IGNORECASE)


def read_names(text: str) -> list[str]:
    """The names in a list, without its numbers, bullets, heading or "and". Anything in quotes is one name."""
    if len(text) > MAX_LIST:
        raise BadInput(f"That is too long for a list of names: the limit is {MAX_LIST:,} characters.")
    lines = [line for line in _cut(_LABEL.sub("", text.lstrip("\ufeff ")), f"[{LINE_ENDS}]") if _cells(line)]
    if len(lines) > 1 and _is_heading(lines[0]):
        lines = lines[1:]
    rows = _without_number_columns([_cells(line) for line in lines])
    _check_one_a_line(lines, rows)
    entries = _without_counting([entry for row in rows for cell in row for entry in _entries(cell)])
    if len(entries) > 1:
        entries[-1] = re.sub(r"(?<=[^\W\d_]{3})\.$", "", entries[-1])  # A sentence's full stop, but not an initial's.
    names = [_unquoted(entry) for entry in entries]
    if len(names) == 1 and len(names[0]) > MAX_NAME:
        raise BadInput(
            f"“{names[0][:MAX_NAME]}…” is too long: a name has at most {MAX_NAME} characters. "
            "If it is several names, put commas between them."
        )
    return distinct(names)


def read_players(text: str) -> list[str]:
    """The names of a whole table."""
    names = read_names(text)
    if len(names) < MIN_PLAYERS and (spaced := [name for name in names if " " in name]):
        raise BadInput(
            f"“{spaced[0]}” reads as one name, since a name can have spaces. The game takes {MIN_PLAYERS} players or "
            "more: put commas between them, or give each their own line."
        )
    check_head_count(len(names))
    return names


def is_as_typed(names: list[str], text: str) -> bool:
    """Whether reading did nothing but split the text at its commas and line ends."""
    with suppress(BadInput):
        return names == split_plainly(text)
    return False


def _cut(text: str, separator: str) -> list[str]:
    """Split wherever the separator is outside quotes."""
    pieces, start = [], 0
    for found in re.finditer(f"{_QUOTED}|(?P<cut>{separator})", text):
        if found["cut"]:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [*pieces, text[start:]]


def _split(text: str, separator: str) -> list[str]:
    return [piece for piece in map(tidy, _cut(text, separator)) if piece not in ("", '""')]


def _cells(line: str) -> list[str]:
    return [cell for cell in _split(line, _SEPARATOR) if _unmarked(cell)]


def _entries(cell: str) -> list[str]:
    """A cell that opens with a mark may be a whole list on one line, such as "1. Ann 2. Bob" or "@ann @bob"."""
    pieces = _split(_unmarked(cell), f" (?={_MARK})") if _LEADING_MARKS.match(cell) else [cell]
    return [_unmarked(entry) for piece in pieces for entry in _split(piece, _AND) if _unmarked(entry)]


def _unmarked(entry: str) -> str:
    return _LEADING_MARKS.sub("", f"{entry} ").strip()


def _unquoted(entry: str) -> str:
    return quoted[1] if (quoted := re.fullmatch(_QUOTED, entry)) else entry


def _is_heading(line: str) -> bool:
    cells = [_unquoted(cell).casefold() for cell in _cells(line)]
    return cells[-1].endswith(":") or all(cell in _HEADINGS for cell in cells)


def _without_number_columns(rows: list[list[str]]) -> list[list[str]]:
    """A spreadsheet's rows, where each holds one name among numbers."""
    words = [[cell for cell in row if not _NUMBER.fullmatch(_unquoted(cell))] for row in rows]
    if len(rows) > 1 and all(len(row) == 1 for row in words):
        return words
    if sum(len(kept) < len(row) and bool(kept) for kept, row in zip(words, rows, strict=True)) > 1:
        raise BadInput("That looks like a table with several columns. Paste only the column of names.")
    return rows


def _without_counting(entries: list[str]) -> list[str]:
    """Drop numbers that count the names off, as in "1, Ann, 2, Bob" or "1 Ann, 2 Bob". "50 Cent" keeps his."""
    if len(entries) > 3 and entries[::2] == [str(number) for number in range(1, len(entries) // 2 + 1)]:
        return entries[1::2]
    if len(entries) > 1 and all(entry.startswith(f"{number} ") for number, entry in enumerate(entries, 1)):
        return [entry.partition(" ")[2] for entry in entries]
    return entries


def _check_one_a_line(lines: list[str], rows: list[list[str]]) -> None:
    """In a list that runs down the page, a line such as "Smith, John" could be one player or two."""
    if len(rows) < MIN_PLAYERS or any(len(row) > 2 for row in rows):
        return
    for line, row in zip(lines, rows, strict=True):
        if len(row) == 2 and len(_split(line, "[,\t]")) == 2:
            raise BadInput(
                f"Is “{tidy(line)[:MAX_NAME]}” one player or two? "
                "Put quotes round one name, or give each their own line."
            )
