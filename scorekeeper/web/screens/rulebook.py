"""The rulebook."""

from scorekeeper.crew.rule_sets import RuleSet
from scorekeeper.referee.comparison import compared
from scorekeeper.referee.glossary import glossary
from scorekeeper.referee.primer import primer
from scorekeeper.referee.questions import IsItLegal
from scorekeeper.referee.rulebook import rulebook
from scorekeeper.rules import PRESETS, Settings
from scorekeeper.rules.settings import FIRST_PRESETS, PRESET_NAMES, write_changes

from .made_rules import rules_in_force
from .view import Context, Screen, View

ABOUT_PRESETS = {
    "classic": "2s clear, matches skip, rude titles.",
    "87c": "The party game: socials, drinks and made rules.",
    "standard": "The plain game, with clean titles.",
    "college": "Drinks, socials, jumping in, and see-through 4s.",
    "daifugo": "From Japan: revolution, sequences and suit locks.",
    "tycoon": "Three rounds, with revolution and 8s that clear.",
    "french": "From France: matches skip, and never finish on a 2.",
    "german": "From Germany: 32 cards, with aces high.",
}


def rules_query(settings: Settings) -> str:
    """The query that opens the referee under these rules."""
    preset = compared(settings).preset
    return IsItLegal(preset, write_changes(settings.changes_from(PRESETS[preset]))).query


def rulebook_context(rule_set: RuleSet) -> Context:
    settings = rule_set.settings
    return {
        "name": rule_set.name,
        "presets": {preset: PRESET_NAMES[preset] for preset in FIRST_PRESETS},
        "comparison": compared(settings),
        "lessons": primer(settings),
        "book": rulebook(settings),
        "glossary": glossary(settings),
    }


def _tonights(view: View) -> Context:
    rule_set = view.app.rule_sets.named(view.visit.crew_id, view.night.settings)
    return rulebook_context(rule_set) | {"rules": rules_in_force(view.night)}


SCREENS = [Screen("rulebook", "Rulebook", _tonights, "referee")]
