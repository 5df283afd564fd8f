"""Drinks, their tally, and made rules."""

from typing import NamedTuple

from scorekeeper.night.actions import drinks
from scorekeeper.night.actions.made_rules import SUGGESTIONS, exempt_player, owed
from scorekeeper.night.state import MadeRule, Night
from scorekeeper.rules.words import count

from .view import Context, Screen, View

ROUNDS_A_PAGE = 30


class Drinker(NamedTuple):
    player: str
    name: str
    total: int
    unit: str  # What their next penalty counts as: "drink" or "mark".


class RuleInForce(NamedTuple):
    rule: MadeRule
    exempt: str | None
    terms: str


def drinkers(night: Night) -> dict[str, Drinker]:
    found = {}
    for player in night.present:
        unit = "drink" if drinks.drinks_left(night, player) else "mark"
        found[player] = Drinker(player, night.players[player].name, night.count(f"{unit}s", player), unit)
    return found


def quick_drinks(night: Night) -> Context:
    if not night.settings.drinks:
        return {}
    return {"drinkers": drinkers(night), "allowed": [c for c in drinks.CAUSES if drinks.is_allowed(night, c)]}


def rules_in_force(night: Night) -> list[RuleInForce]:
    found = []
    for rule in night.rules_in_force:
        exempt, made = exempt_player(night, rule), rule.made
        terms = f"{night.name(made.maker)}’s rule. {count(made.penalty, 'drink' if night.settings.drinks else 'mark')}."
        office = f", as {night.settings.ladder.president}," * (made.exempt == "president")
        found.append(RuleInForce(rule, exempt, f"{terms} {night.name(exempt)}{office} is exempt." if exempt else terms))
    return found


def _give(view: View) -> Context:
    night, giver, cause = view.night, view.args.get("giver", ""), view.args.get("cause", "")
    return quick_drinks(night) | {
        "cause": cause if cause in drinks.CAUSES else "pass",
        "giver": giver if giver in night.present else "",
        "below": drinks.may_order(night, giver),
        "chains": [(reverse, drinks.waterfall_chain(night, night.present, reverse)) for reverse in (False, True)],
        "threes": drinks.threes_in_play(night),
        "back": "table" if view.args.get("back") == "table" else "drinks",
    }


def _tally(view: View) -> Context:
    night = view.night
    players = [player for player in night.players.values() if any(player.id in c for c in night.tally.values())]
    by_cause = {
        player.id: [
            (label, ", ".join(amounts))
            for cause, label in drinks.CAUSES.items()
            if (amounts := _amounts(night.tally, player.id, f":{cause}"))
        ]
        for player in players
    }
    last = view.number("upto", night.number, night.number)
    tallies = [finished.tally for finished in night.rounds] + [night.current.tally]
    by_round = [
        (number, [(p.name, ", ".join(amounts)) for p in players if (amounts := _amounts(tallies[number - 1], p.id))])
        for number in range(last, max(last - ROUNDS_A_PAGE, 0), -1)
    ]
    return {"players": players, "by_cause": by_cause, "by_round": by_round, "earlier": max(last - ROUNDS_A_PAGE, 0)}


def _amounts(tally: dict[str, dict[str, int]], player: str, cause: str = "") -> list[str]:
    taken = {unit: tally.get(measure + cause, {}).get(player) for measure, unit in drinks.MEASURES.items()}
    said = [count(n, unit) for unit, n in taken.items() if n]
    return said + [f"{n} given" for n in [tally.get(f"given{cause}", {}).get(player)] if n]


def _made_rules(view: View) -> Context:
    night = view.night
    return {
        "rules": rules_in_force(night),
        "owed": owed(night),
        "suggestions": SUGGESTIONS,
        "drinkers": drinkers(night),
    }


def _title(night: Night) -> str:
    return "Drinks" if night.settings.drinks else "Penalties"


SCREENS = [
    Screen(
        "drinks", _title, lambda v: quick_drinks(v.night) | {"rules": rules_in_force(v.night)}, "drinks", live="pushed"
    ),
    Screen("give", _title, _give, "drinks", needs="player"),
    Screen("tally", "The tally", _tally, "drinks"),
    Screen("made-rules", "Made rules", _made_rules),
]
