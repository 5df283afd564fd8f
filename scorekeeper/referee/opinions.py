"""Second opinions: the nearby house rules that would rule another way."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rules import PRESETS, BadInput, RefusedSettings, Settings
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.settings import FIRST_PRESETS, PRESET_NAMES

from .court import DECIDING


class Opinion(NamedTuple):
    preset: str | None  # None for a single changed setting.
    changes: dict[str, str]
    settings: Settings

    @property
    def text(self) -> str:
        if self.preset:
            return f"The {PRESET_NAMES[self.preset]} preset rules the other way."
        return " ".join(map(self.settings.sentence, self.changes))


def second_opinions(
    settings: Settings, sections: tuple[str, ...], outcome: Callable[[Settings], object]
) -> list[Opinion]:
    """Single settings from these catalogue sections, then presets, under which `outcome` differs."""
    ours = outcome(settings)
    found = []
    for neighbour in _neighbours(settings, sections):
        with suppress(BadInput):  # Settings that cannot take the question give no second opinion on it.
            if outcome(neighbour.settings) != ours:
                found.append(neighbour)
    return found


@lru_cache(64)
def _neighbours(settings: Settings, sections: tuple[str, ...]) -> list[Opinion]:
    keys = [key for key in DECIDING if CATALOGUE[key].section in sections]
    ours = settings.written()
    candidates: list[tuple[str | None, dict[str, str]]] = [
        (None, {key: value}) for key in keys for value in CATALOGUE[key].sentences if value != ours[key]
    ]
    for name in FIRST_PRESETS:
        changes = PRESETS[name].changes_from(settings)
        candidates.append((name, {key: value for key, value in changes.items() if key in keys}))
    found = []
    for source, changes in candidates:
        with suppress(RefusedSettings):
            found.append(Opinion(source, changes, settings.changed(changes)))
    return found
