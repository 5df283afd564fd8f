"""The kinds of setting: how each is read, written and said."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from .cards import RANKS, SUITS, Card, Ranks
from .errors import RefusedSettings
from .names import MAX_PLAYERS
from .powers import Power, read_powers, write_powers
from .table_rules import TableRule, read_table_rules, write_table_rules
from .titles import THEMES, Ladder, read_ladder
from .words import count, listed

MIN_RANKS, MAX_FINISH, MAX_POINTS = 8, 999, 9999


class Setting:
    """A choice between written values, each with its sentence."""

    def __init__(self, section: str, question: str, sentences: Mapping[str, str]) -> None:
        self.section, self.question, self.sentences = section, question, sentences

    def read(self, key: str, typed: str) -> Any:
        if (value := typed.strip().lower()) not in self.sentences:
            raise RefusedSettings(f"{key} cannot be “{typed[:40]}”. It can be {', '.join(self.sentences)}.")
        return value

    def write(self, value: Any) -> str:
        return str(value)

    def say(self, value: Any, ladder: Ladder) -> str:
        return ladder.fill(self.sentences[self.write(value)])


class YesNo(Setting):
    def __init__(self, section: str, question: str, yes: str, no: str) -> None:
        super().__init__(section, question, {"yes": yes, "no": no})

    def read(self, key: str, typed: str) -> bool:
        return bool(super().read(key, typed) == "yes")

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


class OpenSetting(Setting):
    """A setting with too many values to list. Its `sentences` are those of the usual ones."""

    def __init__(self, section: str, question: str, *usual: str) -> None:
        super().__init__(section, question, {written: self.describe(self.read("", written)) for written in usual})

    def describe(self, value: Any) -> str:
        raise NotImplementedError

    def say(self, value: Any, ladder: Ladder) -> str:
        return self.describe(value)


class Titles(Setting):
    """A theme, or the table's own list."""

    def read(self, key: str, typed: str) -> str:
        if (theme := typed.strip().lower()) in THEMES:
            return theme
        return ", ".join(read_ladder(typed).titles)

    def say(self, value: str, ladder: Ladder) -> str:
        return f"The titles are {', '.join(ladder.titles)}."


class Pack(OpenSetting):
    def read(self, key: str, typed: str) -> Ranks:
        ranks = tuple(re.findall(r"10|[^\s,-]", typed.upper().replace("T", "10")))
        if len(ranks) < MIN_RANKS or len(set(ranks) & set(RANKS)) < len(ranks):
            raise RefusedSettings(
                f"A pack is {MIN_RANKS} to {len(RANKS)} different ranks from low to high, such as 7 8 9 10 J Q K A, "
                f"and “{typed[:40]}” is not."
            )
        return ranks

    def write(self, value: Ranks) -> str:
        return " ".join(value)

    def describe(self, value: Ranks) -> str:
        return f"Ranks run {self.write(value)}, low to high."


class Powers(OpenSetting):
    def read(self, key: str, typed: str) -> tuple[Power, ...]:
        return read_powers(typed)

    def write(self, value: tuple[Power, ...]) -> str:
        return write_powers(value)

    def describe(self, value: tuple[Power, ...]) -> str:
        return " ".join(power.sentence for power in value) or "No rank has an extra power."


class FirstLead(OpenSetting):
    """`dealer`, or a card such as `3c` or `qh`."""

    def read(self, key: str, typed: str) -> str:
        value = typed.strip().lower()
        if value == "dealer":
            return value
        rank = value[:-1].upper().replace("T", "10")
        suit = {symbol: letter for letter, symbol in SUITS.items()}.get(value[-1:], value[-1:])
        if rank not in RANKS or suit not in SUITS:
            raise RefusedSettings(f"{key} cannot be “{typed[:40]}”. It can be dealer, or a card such as 3c or qh.")
        return rank.lower() + suit

    def describe(self, value: str) -> str:
        if value == "dealer":
            return "In round 1 a dealer, picked or drawn, deals to themselves first, leads, and clears the pile."
        if value == "4c":
            return "In round 1 the holder of the 4♣ leads it; if they hold another 4 they may lead anything."
        return f"In round 1 the holder of the {first_card(value)} leads anything."


def first_card(first_lead: str) -> Card | None:
    return None if first_lead == "dealer" else Card(first_lead[:-1].upper(), suit=first_lead[-1])


Scoring = Literal["places"] | tuple[int, ...]


class Points(OpenSetting):
    def read(self, key: str, typed: str) -> Scoring:
        value = typed.strip().lower()
        if value == "places":
            return "places"
        pieces = re.split(r" *[-,] *| +", value)
        if not 2 <= len(pieces) <= MAX_PLAYERS or not all(re.fullmatch("[0-9]{1,4}", piece) for piece in pieces):
            raise RefusedSettings(
                f"{key} cannot be “{typed[:40]}”. It can be places, or 2 to {MAX_PLAYERS} whole numbers up to "
                f"{MAX_POINTS} from first place down, such as 30-20-10-0."
            )
        points = tuple(map(int, pieces))
        if any(lower > higher for higher, lower in pairwise(points)):
            raise RefusedSettings("No place may score more than the place above it.")
        return points

    def write(self, value: Scoring) -> str:
        return value if value == "places" else "-".join(map(str, value))

    def describe(self, value: Scoring) -> str:
        if value == "places":
            return "A round scores one point for each player who finished below you."
        if value == (2, 1, 0):
            return "A round scores 2 points for first place and 1 for second."
        return f"From first place down, a round scores {listed(map(str, value))}. Any lower place scores 0."


class Finish(NamedTuple):
    """The finish line: this many rounds played, or points to one player."""

    target: int
    unit: Literal["rounds", "points"]


class FinishLine(OpenSetting):
    def read(self, key: str, typed: str) -> Finish | None:
        value = typed.strip().lower()
        if value == "none":
            return None
        found = re.fullmatch("([0-9]{1,3})[- ](rounds|points)", value)
        if not found or not int(found[1]):
            raise RefusedSettings(
                f"{key} cannot be “{typed[:40]}”. It can be none, or 1 to {MAX_FINISH} rounds or points, "
                "such as 3-rounds or 50-points."
            )
        return Finish(int(found[1]), "rounds" if found[2] == "rounds" else "points")

    def write(self, value: Finish | None) -> str:
        return f"{value.target}-{value.unit}" if value else "none"

    def describe(self, value: Finish | None) -> str:
        if value is None:
            return "The night goes on until the table ends it."
        if value.unit == "rounds":
            return f"The highest total after {count(value.target, 'round')} wins."
        return f"Once anyone has {count(value.target, 'point')}, the highest total wins."


class TableRules(OpenSetting):
    def read(self, key: str, typed: str) -> tuple[TableRule, ...]:
        return read_table_rules(typed)

    def write(self, value: tuple[TableRule, ...]) -> str:
        return write_table_rules(value)

    def describe(self, value: tuple[TableRule, ...]) -> str:
        return " ".join(rule.sentence for rule in value) or "The table has no rules in its own words."
