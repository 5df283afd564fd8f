"""How a table's rules differ from a preset's, and what taking up other rules would change."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.rules import PRESETS, Settings
from scorekeeper.rules.settings import PRESET_NAMES, nearest_preset

RUDE_THEMES = ("classic", "87c", "french", "german")
RUDE_PRESETS = ("college", "french", "german")  # By their names.


class Comparison(NamedTuple):
    preset: str
    differences: dict[str, str]  # A sentence for each setting that differs, by key.

    @property
    def name(self) -> str:
        return PRESET_NAMES[self.preset]


def is_rude(settings: Settings) -> bool:
    return settings.written()["titles"] in RUDE_THEMES


def fit_presets(settings: Settings, asked_for: str = "") -> dict[str, str]:
    """The names of the presets, less those too rude to show a table with clean titles."""
    unfit = set() if is_rude(settings) else set(RUDE_PRESETS) - {asked_for}
    return {key: name for key, name in PRESET_NAMES.items() if key not in unfit}


def compared(settings: Settings) -> Comparison:
    """With the nearest preset that is fit to name."""
    preset = min(fit_presets(settings), key=lambda key: len(settings.changes_from(PRESETS[key])))
    return Comparison(preset, in_words(settings, settings.changes_from(PRESETS[preset])))


def in_words(settings: Settings, changes: Mapping[str, str]) -> dict[str, str]:
    """Each change as it reads once all of them are made."""
    after = settings.overwritten(changes)
    return {key: after.sentence(key) for key in changes}


def own_choices(settings: Settings) -> set[str]:
    """The keys of the settings that a table did not get from a preset."""
    return set(settings.changes_from(PRESETS[nearest_preset(settings)]))


def taking_up(preset: Settings, ours: Settings) -> dict[str, str]:
    """The changes that make a table play by a preset."""
    staying = own_choices(ours) & {"titles", "table-rules", "record"}  # None of these is how the cards are played.
    return {key: value for key, value in preset.changes_from(ours).items() if key not in staying}
