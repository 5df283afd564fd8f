"""Made rules: those in force, and making one."""

from typing import NamedTuple

from scorekeeper.night.actions.made_rules import SUGGESTIONS, exempt_player, flagged, owed
from scorekeeper.night.reports.penalties import would_take
from scorekeeper.night.state import MadeRule, Night
from scorekeeper.rules.words import count

from .view import Context, Screen, View


class RuleInForce(NamedTuple):
    rule: MadeRule
    exempt: str | None
    terms: str
    is_flagged: bool


def rules_in_force(night: Night) -> list[RuleInForce]:
    in_doubt = flagged(night)
    return [
        RuleInForce(rule, exempt_player(night, rule), _terms(night, rule), rule.id in in_doubt)
        for rule in night.rules_in_force
    ]


def _terms(night: Night, rule: MadeRule) -> str:
    exempt, made = exempt_player(night, rule), rule.made
    terms = f"{night.name(made.maker)}’s rule. {count(made.penalty, 'drink' if night.settings.drinks else 'mark')}."
    if not exempt:
        return terms
    if made.exempt == "president":
        return f"{terms} {night.name(exempt)}, as {night.settings.ladder.president}, is exempt."
    return f"{terms} {night.name(exempt)} is exempt."


def _made_rules(view: View) -> Context:
    night = view.night
    earned = owed(night)
    marks = {player: night.count("marks", player, "broken-rule") for player in night.players}
    return {
        "rules": rules_in_force(night),
        "owed": next(
            (each for each in earned if each.round == view.args.get("earned")), earned[-1] if earned else None
        ),
        "all_owed": earned,
        "suggestions": SUGGESTIONS,
        "would_take": lambda player, amount: would_take(night, player, amount),
        "marks": {player: taken for player, taken in marks.items() if taken},
    }


SCREENS = [Screen("made-rules", "Made rules", _made_rules)]
