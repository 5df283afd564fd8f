"""The rules that the home page offers to start a night by: presets, and rule sets."""

from contextlib import suppress
from typing import NamedTuple

from scorekeeper.crew.rule_sets import RuleSet, read_code
from scorekeeper.referee.comparison import compared
from scorekeeper.referee.court import DEFAULT_PRESET
from scorekeeper.rules import PRESETS, BadInput, house_rules
from scorekeeper.rules.settings import FIRST_PRESETS, PRESET_NAMES
from scorekeeper.rules.words import count
from scorekeeper.web.screens.rulebook import ABOUT_PRESETS

_A_RULE_SET = "set-"  # Then its code. Any other value is a preset's key.
FIRST_RULE_SETS = 3


class Choice(NamedTuple):
    value: str
    name: str
    about: str
    has_drinks: bool


class Choices(NamedTuple):
    first: list[Choice]
    further: list[Choice]  # One tap away.
    chosen: str


def read_choice(value: str) -> RuleSet:
    """Raises BadInput."""
    if value.startswith(_A_RULE_SET):
        return read_code(value.removeprefix(_A_RULE_SET))
    return RuleSet("", house_rules(value))


def rule_choices(kept: list[RuleSet], sent: RuleSet | None, typed: str) -> Choices:
    """`sent` came by a link, and `typed` is the choice in a form that is being shown again."""
    if typed.startswith(_A_RULE_SET):
        with suppress(BadInput):  # The form already says so.
            sent = read_choice(typed)
    sets = [_of_rule_set(each) for each in dict.fromkeys([sent, *kept]) if each]
    presets = {key: Choice(key, PRESET_NAMES[key], ABOUT_PRESETS[key], each.drinks) for key, each in PRESETS.items()}
    chosen = typed if typed in presets else DEFAULT_PRESET
    if sent and (preset := _preset_that_is(sent)):
        chosen, sets = preset, sets[1:]
    elif sent:
        chosen = sets[0].value
    first = [presets.pop(key) for key in FIRST_PRESETS]
    return Choices([*sets[:FIRST_RULE_SETS], *first], [*sets[FIRST_RULE_SETS:], *presets.values()], chosen)


def _preset_that_is(rule_set: RuleSet) -> str | None:
    return next((key for key, preset in PRESETS.items() if rule_set == (PRESET_NAMES[key], preset)), None)


def _of_rule_set(rule_set: RuleSet) -> Choice:
    comparison = compared(rule_set.settings)
    about = f"{comparison.name}, with {count(len(comparison.differences), 'change')}."
    return Choice(
        _A_RULE_SET + rule_set.code, rule_set.name or "The rules in your link", about, rule_set.settings.drinks
    )
