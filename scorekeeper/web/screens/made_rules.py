"""Made rules: those in force, and making one."""

from typing import NamedTuple

from scorekeeper.night.actions.made_rules import SUGGESTIONS, exempt_player, flagged, owed
from scorekeeper.night.reports.penalties import would_take
from scorekeeper.night.state import MadeRule, Night
from scorekeeper.rules.words import count

from .view import Context, Screen, View

RULES_A_PAGE = 10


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
    earned, rules = owed(night), rules_in_force(night)
    in_doubt = [number for number, rule in enumerate(rules, 1) if rule.is_flagged]
    last = view.number("upto", max(in_doubt[-1], RULES_A_PAGE) if in_doubt else len(rules), len(rules))
    earlier = max(last - RULES_A_PAGE, 0)
    marks = {player: night.count("marks", player, "broken-rule") for player in night.players}
    return {
        "rules": rules[earlier:last],
        "earlier": earlier,
        "later": last + RULES_A_PAGE if last < len(rules) else None,
        "owed": next(
            (each for each in earned if each.round == view.args.get("earned")), earned[-1] if earned else None
        ),
        "all_owed": earned,
        "suggestions": SUGGESTIONS,
        "would_take": lambda player, amount: would_take(night, player, amount),
        "marks": {player: taken for player, taken in marks.items() if taken},
    }


SCREENS = [Screen("made-rules", "Made rules", _made_rules)]
