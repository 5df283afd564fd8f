"""Second opinions: the smallest changes to the house rules that would rule another way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rules import PRESETS, BadInput, Settings
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.errors import UnmetNeed
from scorekeeper.rules.powers import Power, read_powers, write_powers
from scorekeeper.rules.settings import FIRST_PRESETS, PRESET_NAMES
from scorekeeper.rules.words import listed

from .court import DECIDING

Changes = dict[str, str]
# Almost any play would go another way under one of these, so they are suggested only to let a refused play stand.
_EXTRAS = (
    "ranks",
    "powers",
    "sequences",
    "powers-in-sequences",
    "revolution",
    "suit-lock",
    "spade-three",
    "foul-finish",
)
_KNOWN_POWERS = tuple(dict.fromkeys(power for preset in PRESETS.values() for power in preset.powers))


class Opinion(NamedTuple):
    changes: Changes  # All that adopting it changes.
    ours: Settings
    presets: tuple[str, ...] = ()  # Those that rule this way, for this reason.

    @property
    def settings(self) -> Settings:
        return self.ours.changed(self.changes)

    @property
    def text(self) -> str:
        said = " ".join(self._powers_text() if key == "powers" else self.settings.sentence(key) for key in self.changes)
        if not self.presets:
            return said
        return f"{said} Presets that play this way: {listed(PRESET_NAMES[preset] for preset in self.presets)}."

    def changes_to(self, later: Settings) -> Changes:
        """The same changes for rules that have moved on since, and may have other powers, which stay."""
        if "powers" not in self.changes:
            return self.changes
        added, dropped = self._powers()
        return self.changes | {"powers": write_powers({*later.powers, *added}.difference(dropped))}

    @property
    def steps(self) -> set[tuple[str, str]]:
        """Its changes, with each power that it adds or drops as one."""
        added, dropped = self._powers()
        others = {(key, value) for key, value in self.changes.items() if key != "powers"}
        return others | {("powers", str(power)) for power in (*added, *dropped)}

    def _powers(self) -> tuple[list[Power], list[Power]]:
        """Those that it adds, and those that it drops."""
        ours = self.ours.powers
        theirs = read_powers(self.changes["powers"]) if "powers" in self.changes else ours
        return [power for power in theirs if power not in ours], [power for power in ours if power not in theirs]

    def _powers_text(self) -> str:
        added, dropped = self._powers()
        return " ".join([*(each.sentence for each in added), *(f"Drop the rule “{each.sentence}”" for each in dropped)])


def second_opinions(
    settings: Settings, sections: tuple[str, ...], outcome: Callable[[Settings], object], is_refused: bool = False
) -> list[Opinion]:
    """Changes to these sections of the catalogue under which `outcome` differs. None is bigger than it need be."""
    ours = outcome(settings)

    def differs(changes: Changes) -> bool:
        with suppress(BadInput):  # Settings that cannot take the question give no second opinion on it.
            return outcome(settings.changed(changes)) != ours
        return False

    keys = tuple(key for key in DECIDING if CATALOGUE[key].section in sections)
    found: list[Opinion] = []
    for changes in _neighbours(settings, keys, is_refused):
        if _first_within(found, Opinion(changes, settings)) is None and differs(changes):
            found.append(Opinion(changes, settings))
    for preset in FIRST_PRESETS:
        changes = {key: value for key, value in PRESETS[preset].changes_from(settings).items() if key in keys}
        if not differs(changes):
            continue
        if (at := _first_within(found, Opinion(changes, settings))) is not None:
            found[at] = found[at]._replace(presets=(*found[at].presets, preset))
        else:
            found.append(Opinion(_fewest(changes, differs), settings, (preset,)))
    return found


def _first_within(opinions: list[Opinion], bigger: Opinion) -> int | None:
    return next((at for at, opinion in enumerate(opinions) if opinion.steps <= bigger.steps), None)


def _fewest(changes: Changes, differs: Callable[[Changes], bool]) -> Changes:
    for spared in changes:
        if differs(fewer := {key: value for key, value in changes.items() if key != spared}):
            return _fewest(fewer, differs)
    return changes


@lru_cache(64)
def _neighbours(settings: Settings, keys: tuple[str, ...], is_refused: bool) -> list[Changes]:
    """Each single change and, for a refused play, each with whatever else it needs. The smallest come first."""
    found = []
    for key in keys:
        for value in _other_values(settings, key, with_extras=is_refused):
            try:
                settings.changed({key: value})
                found.append({key: value})
            except UnmetNeed as need:
                if is_refused and need.offer:
                    found.append({key: value, **need.offer})
    return sorted(found, key=len)


def _other_values(settings: Settings, key: str, with_extras: bool) -> Iterator[str]:
    if key == "powers":
        for power in settings.powers:
            yield write_powers(other for other in settings.powers if other != power)
        for power in _KNOWN_POWERS if with_extras else ():
            if power not in settings.powers:
                yield write_powers([*settings.powers, power])
        return
    values = [*CATALOGUE[key].sentences] if with_extras or key not in _EXTRAS else [Settings().written()[key]]
    for value in values:
        # A smaller pack could lack the cards that are already on the pile.
        if value != settings.written()[key] and (key != "ranks" or set(settings.ranks) <= set(value.split())):
            yield value
