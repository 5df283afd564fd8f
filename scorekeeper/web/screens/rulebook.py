"""The rulebook, and the form that changes the house rules."""

from scorekeeper.referee.rulebook import glossary, in_a_minute, rulebook
from scorekeeper.rules import PRESETS, Settings
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.settings import FIRST_PRESETS, PRESET_NAMES, nearest_preset, write_changes

from .made_rules import rules_in_force
from .view import Context, Screen, View


def rulebook_context(settings: Settings) -> Context:
    preset = nearest_preset(settings)
    return {
        "preset": preset,
        "presets": PRESET_NAMES,
        "minute": in_a_minute(settings),
        "book": rulebook(settings),
        "glossary": glossary(settings),
        "differences": [settings.sentence(key) for key in settings.changes_from(PRESETS[preset])],
    }


def _house_rules(view: View) -> Context:
    settings = view.night.next_settings
    sections: dict[str, list[tuple[str, str, dict[str, str]]]] = {}
    for key, setting in CATALOGUE.items():
        choices = {value: settings.ladder.fill(sentence) for value, sentence in setting.sentences.items()}
        if key == "cheat" and not settings.drinks:
            del choices["chug"]
        if key == "titles":
            choices["custom"] = "Our own"
        sections.setdefault(setting.section, []).append((key, setting.question, choices))
    chosen = settings.written()
    return {
        "presets": [
            (PRESET_NAMES[key], write_changes(PRESETS[key].written()), PRESETS[key] == settings)
            for key in FIRST_PRESETS
        ],
        "sections": sections,
        "chosen": chosen,
        "own_titles": "" if settings.titles in CATALOGUE["titles"].sentences else settings.titles,
    }


SCREENS = [
    Screen(
        "rulebook",
        "Rulebook",
        lambda v: rulebook_context(v.night.settings) | {"rules": rules_in_force(v.night)},
        "referee",
    ),
    Screen("house-rules", "House rules", _house_rules, needs="player"),
]
