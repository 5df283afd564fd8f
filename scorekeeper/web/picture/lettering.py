"""Fitting text to a width. SVG does not wrap, and the font is the reader's, so widths are those of a wide bold one."""

from typing import NamedTuple

from wcwidth import iter_graphemes, wcswidth

# In ems, rounded up from DejaVu Sans Bold.
_EMS = dict.fromkeys("ijlIJ.,:;'’| ", 0.38) | dict.fromkeys("frt-()", 0.5) | dict.fromkeys("mwMW@%…—&", 1.11)
_LOWER_CASE, _CAPITAL, _FOREIGN, _DOUBLE_WIDTH = 0.72, 0.86, 0.95, 1.3


class Lettering(NamedTuple):
    lines: list[str]
    size: int


def ems(text: str) -> float:
    return sum(map(_letter_ems, text if text.isascii() else iter_graphemes(text)))


def _letter_ems(letter: str) -> float:
    if letter in _EMS:
        return _EMS[letter]
    if letter < "\u0250":  # The end of the Latin letters.
        return _CAPITAL if letter.isupper() else _LOWER_CASE
    return {0: 0, 1: _FOREIGN}.get(wcswidth(letter), _DOUBLE_WIDTH)


def wrapped(text: str, width: float, size: int) -> list[str]:
    """A word is broken only where it is wider than a line."""
    room, lines = width / size, [""]
    for word in text.split():
        joined = f"{lines[-1]} {word}".lstrip()
        if ems(joined) <= room:
            lines[-1] = joined
            continue
        lines.append("")
        for letter in iter_graphemes(word):
            if ems(lines[-1] + letter) > room:
                lines.append("")
            lines[-1] += letter
    return [line for line in lines if line]


def fitted(text: str, width: float, largest: int, smallest: int, lines: int = 1) -> Lettering:
    """The largest size at which whole words fill no more than so many lines. At the smallest it takes more lines."""
    longest_word = max(map(ems, text.split()), default=0)
    for size in range(largest, smallest, -1):
        if longest_word * size <= width and len(found := wrapped(text, width, size)) <= lines:
            return Lettering(found, size)
    return Lettering(wrapped(text, width, smallest), smallest)
