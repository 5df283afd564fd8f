"""House rules: what differs from the preset, inventing a rule, taking up a preset, and every setting."""

from typing import NamedTuple

from scorekeeper.crew.rule_sets import RuleSet, read_link
from scorekeeper.night.actions.house_rules import not_yet_kept
from scorekeeper.night.commands import ChangeSettings
from scorekeeper.referee.comparison import compared, in_words, taking_up
from scorekeeper.rules import PRESETS, BadInput, Settings
from scorekeeper.rules.cards import JOKER
from scorekeeper.rules.powers import POWERS
from scorekeeper.rules.settings import FIRST_PRESETS, PRESET_NAMES, write_changes
from scorekeeper.rules.words import capital
from scorekeeper.web.forms import Fields, command_fields

from .settings_form import matching, questions
from .view import Context, Screen, View


class Way(NamedTuple):
    """A preset or a rule set, ready to take up."""

    name: str
    changes: list[str]  # In words.
    fields: Fields


def _house_rules(view: View) -> Context:
    settings, kept = view.night.next_settings, view.app.rule_sets.of(view.visit.crew_id)
    own_ways = [_by_rule_set(rule_set, settings) for rule_set in kept]
    if "ways" in view.args:
        return _all_ways(settings, own_ways, view.args.get("link", "").strip())
    comparison, asked, search = compared(settings), questions(settings), view.args.get("q", "").strip()
    preset = PRESETS[comparison.preset].written()
    return {
        "name": next((rule_set.name for rule_set in kept if rule_set.settings == settings), ""),
        "comparison": comparison,
        "putting_back": {key: f"{key}={preset[key]}" for key in comparison.differences},
        "ways": [*own_ways, *(_by_preset(key, settings) for key in FIRST_PRESETS)],
        "ranks": settings.ranks if settings.jokers == "none" else (*settings.ranks, JOKER),
        "powers": {power: capital(does) for power, does in POWERS.items() if settings.drinks or power != "drink"},
        "invented": [*settings.powers, *settings.table_rules],
        "made": not_yet_kept(view.night),
        "questions": asked,
        "search": search,
        "matches": matching(asked, search),
    }


def _all_ways(settings: Settings, own_ways: list[Way], link: str) -> Context:
    ways, link_problem = [*own_ways, *(_by_preset(key, settings) for key in PRESETS)], ""
    try:
        if link:
            ways = [_by_rule_set(read_link(link), settings)]
    except BadInput as error:
        link_problem = str(error)
    return {"all_ways": ways, "link": link, "link_problem": link_problem}


def _by_preset(preset: str, ours: Settings) -> Way:
    changes = in_words(ours, taking_up(PRESETS[preset], ours))
    return Way(PRESET_NAMES[preset], [*changes.values()], command_fields(ChangeSettings(preset=preset)))


def _by_rule_set(rule_set: RuleSet, ours: Settings) -> Way:
    changes = rule_set.settings.changes_from(ours)
    fields = command_fields(ChangeSettings(write_changes(changes)))
    return Way(rule_set.name or "the rules in that link", [*in_words(ours, changes).values()], fields)


SCREENS = [Screen("house-rules", "House rules", _house_rules, needs="player")]
