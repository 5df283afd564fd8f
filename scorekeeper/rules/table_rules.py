"""Table rules in words: whatever the settings cannot say. The referee quotes them and applies none."""

from collections.abc import Iterable
from typing import NamedTuple

from .cards import JOKER, RANKS, rank_name
from .errors import RefusedSettings
from .names import tidy
from .words import capital

MAX_TABLE_RULES = 12
MAX_RULE_TEXT = 280  # As long as a rule made during a night, so that any of those can be kept.
_RANKS = {**{rank.lower(): rank for rank in RANKS}, JOKER: JOKER, "joker": JOKER}


class TableRule(NamedTuple):
    rank: str | None
    text: str

    def __str__(self) -> str:
        return f"{self.rank}: {self.text}" if self.rank else self.text

    @property
    def sentence(self) -> str:
        return f"{capital(rank_name(self.rank))}s: “{self.text}”" if self.rank else f"“{self.text}”"


def read_table_rules(typed: str) -> tuple[TableRule, ...]:
    """Read `none`, or a rule a line. One that starts like `7: ` is about that rank."""
    lines = [line for line in map(tidy, typed.splitlines()) if line]
    rules = tuple(dict.fromkeys(_read_rule(line) for line in lines if line.lower() != "none"))
    if len(rules) > MAX_TABLE_RULES:
        raise RefusedSettings(f"A table can have {MAX_TABLE_RULES} rules in words, and that is {len(rules)}.")
    return rules


def _read_rule(line: str) -> TableRule:
    start, _, rest = line.partition(": ")
    rule = TableRule(_RANKS[start.lower()], rest) if rest and start.lower() in _RANKS else TableRule(None, line)
    if len(rule.text) > MAX_RULE_TEXT:
        raise RefusedSettings(f"“{rule.text[:40]}…” is too long: a table rule has at most {MAX_RULE_TEXT} characters.")
    return rule


def write_table_rules(rules: Iterable[TableRule]) -> str:
    return "\n".join(map(str, rules)) or "none"
