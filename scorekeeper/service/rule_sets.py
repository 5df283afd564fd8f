"""Keeping, finding and deleting a crew's rule sets."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from typing import Any

import msgspec

from scorekeeper.crew.rule_sets import MAX_RULE_SETS, RuleSet
from scorekeeper.night.baseline import read_settings, write_settings
from scorekeeper.rules import BadInput, Settings
from scorekeeper.rules.names import name_key
from scorekeeper.store import directory, rule_sets
from scorekeeper.store.rule_sets import Kept

from .nights import Nights


class NameInUse(BadInput):
    """The crew keeps other rules under that name."""

    def __init__(self, held: RuleSet) -> None:
        super().__init__(f"The crew already keeps other rules as “{held.name}”.")
        self.held = held


class RuleSets:
    def __init__(self, nights: Nights) -> None:
        self.nights, self.database = nights, nights.database

    def by_crew(self, crews: Collection[str]) -> list[tuple[str, RuleSet]]:
        return [(kept.crew_id, _read(kept)) for kept in rule_sets.kept_by(self.database, crews)]

    def of(self, *crews: str) -> list[RuleSet]:
        """In order of name. A set that several of the crews keep is given once."""
        return list(dict.fromkeys(rule_set for _, rule_set in self.by_crew(crews)))

    def named(self, crew: str, settings: Settings) -> RuleSet:
        """These rules, under the crew's name for them if it has one."""
        return next((each for each in self.of(crew) if each.settings == settings), RuleSet("", settings))

    def keep(self, crew: str, rule_set: RuleSet, replacing: bool = False) -> None:
        """Raises BadInput, and NameInUse unless `replacing`."""
        kept = self.of(crew)
        held = next((each for each in kept if name_key(each.name) == name_key(rule_set.name)), None)
        if held and held.settings != rule_set.settings and not replacing:
            raise NameInUse(held)
        if not held and len(kept) >= MAX_RULE_SETS:
            raise BadInput(f"A crew keeps at most {MAX_RULE_SETS} rule sets. Delete one first.")
        with self._changing(crew) as connection:
            if held:
                rule_sets.remove(connection, crew, held.name)
            rule_sets.add(connection, as_kept(crew, rule_set))

    def delete(self, crew: str, name: str) -> None:
        with self._changing(crew) as connection:
            rule_sets.remove(connection, crew, name)

    def _changing(self, crew: str) -> AbstractContextManager[Any]:
        """A night's screens name the crew's sets, so every process must drop the screens that it has cached."""
        return self.nights.changing_access(*(night.id for night in directory.nights_in(self.database, [crew])))


def as_kept(crew: str, rule_set: RuleSet) -> Kept:
    return Kept(crew, rule_set.name, msgspec.json.encode(write_settings(rule_set.settings), order="sorted").decode())


def _read(kept: Kept) -> RuleSet:
    return RuleSet(kept.name, read_settings(msgspec.json.decode(kept.settings, type=dict[str, str])))
