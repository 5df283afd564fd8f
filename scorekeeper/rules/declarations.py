"""The kinds of setting: how each is read, written and said, and what it needs of the others."""

from collections.abc import Mapping
from typing import NamedTuple

from .errors import RefusedSettings
from .titles import THEMES, Ladder, read_ladder


class Need(NamedTuple):
    """One value of a setting works only while another setting has one of some values. All are as written."""

    value: str
    key: str
    one_of: tuple[str, ...]  # The first is offered to a table that has none of them.
    otherwise: str  # What this setting is offered as, to a table that is changing the other one.
    why: str


class Setting:
    """A choice between written values. A kind whose values are anything else overrides `read` and `write`."""

    def __init__(self, section: str, question: str, sentences: Mapping[str, str], *needs: Need) -> None:
        self.section, self.question, self.sentences, self.needs = section, question, sentences, needs

    def read(self, key: str, typed: str) -> object:
        if (value := typed.strip().lower()) not in self.sentences:
            raise RefusedSettings(f"{key} cannot be “{typed[:40]}”. It can be {', '.join(self.sentences)}.")
        return value

    def write(self, value: object) -> str:
        return str(value)

    def say(self, written: str, ladder: Ladder) -> str:
        return ladder.fill(self.sentences[written])


class YesNo(Setting):
    def __init__(self, section: str, question: str, yes: str, no: str, *needs: Need) -> None:
        super().__init__(section, question, {"yes": yes, "no": no}, *needs)

    def read(self, key: str, typed: str) -> bool:
        return super().read(key, typed) == "yes"

    def write(self, value: object) -> str:
        return "yes" if value else "no"


class Titles(Setting):
    """A theme, or the table's own list."""

    def read(self, key: str, typed: str) -> str:
        if (theme := typed.strip().lower()) in THEMES:
            return theme
        return ", ".join(read_ladder(typed).titles)

    def say(self, written: str, ladder: Ladder) -> str:
        return f"The titles are {', '.join(ladder.titles)}."
