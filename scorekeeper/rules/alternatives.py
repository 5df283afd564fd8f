"""“That’s not how we play it”: the nearby house rules that would rule another way."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from .catalogue import CATALOGUE
from .errors import BadInput, RefusedSettings
from .settings import PRESETS, Settings

_PENALTIES = ("cheat",)  # They follow a verdict and never change one.


class Alternative(NamedTuple):
    preset: str | None  # None for a single changed setting.
    changes: dict[str, str]
    settings: Settings


def alternatives(
    settings: Settings, sections: tuple[str, ...], outcome: Callable[[Settings], object]
) -> list[Alternative]:
    """Single settings from these catalogue sections, then presets, under which `outcome` differs."""
    ours = outcome(settings)
    found = []
    for neighbour in _neighbours(settings, sections):
        with suppress(BadInput):  # Settings that cannot take the question give no second opinion on it.
            if outcome(neighbour.settings) != ours:
                found.append(neighbour)
    return found


@lru_cache(64)
def _neighbours(settings: Settings, sections: tuple[str, ...]) -> list[Alternative]:
    keys = [key for key, setting in CATALOGUE.items() if setting.section in sections and key not in _PENALTIES]
    ours = settings.written()
    candidates: list[tuple[str | None, dict[str, str]]] = [
        (None, {key: value}) for key in keys for value in CATALOGUE[key].sentences if value != ours[key]
    ]
    for name, preset in PRESETS.items():
        candidates.append((name, {k: v for k, v in preset.changes_from(settings).items() if k in keys}))
    found = []
    for source, changes in candidates:
        with suppress(RefusedSettings):
            found.append(Alternative(source, changes, settings.changed(changes)))
    return found
