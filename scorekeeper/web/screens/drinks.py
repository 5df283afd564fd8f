"""Drinks, their tally, and made rules."""

from typing import NamedTuple

from scorekeeper.night.actions import drinks
from scorekeeper.night.actions.made_rules import SUGGESTIONS, exempt_player, flagged, owed
from scorekeeper.night.events import Cause
from scorekeeper.night.limits import MAX_DRINKS
from scorekeeper.night.reports.penalties import CAUSES, UNITS, would_take
from scorekeeper.night.state import MadeRule, Night
from scorekeeper.night.tally import Tally, counted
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
    is_flagged: bool


def here_at_the_opening(night: Night) -> list[str]:
    opening = night.current.opened_at
    since = {seq for spot in night.lineup.spots for seq in spot.comings_and_goings if seq > opening}
    here = night.lineup.here_before(since)
    return [player for player in night.players if player in here]


def button_order(night: Night) -> list[str]:
    """Whoever was here when the round opened, then whoever has come since, so that no button moves during a round."""
    opening = night.current.opened_at
    since = sorted(
        (seq, spot.player) for spot in night.lineup.spots for seq in spot.comings_and_goings if seq > opening
    )
    return list(dict.fromkeys([*here_at_the_opening(night), *(player for _, player in since)]))


def drinkers(night: Night) -> dict[str, Drinker]:
    found = {}
    for player in night.present:
        if drinks.drinks_left(night, player):
            found[player] = Drinker(player, night.players[player].name, night.count("drinks", player), "drink")
        else:
            found[player] = Drinker(player, night.players[player].name, night.count("marks", player), "mark")
    return found


def quick_drinks(night: Night) -> Context:
    context: Context = {"buttons": button_order(night)}
    if night.settings.drinks:
        context |= {"drinkers": drinkers(night), "allowed": [c for c in CAUSES if drinks.is_allowed(night, c)]}
    return context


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


def _cautions(night: Night) -> dict[str, str]:
    """For forms that take any amount: what each player who will not drink all of it is to do."""
    cautions = {}
    for player in night.present:
        name, left = night.name(player), drinks.drinks_left(night, player)
        if not left:
            cautions[player] = f"{name} takes marks, and drinks nothing."
        elif left < MAX_DRINKS:
            cautions[player] = f"{name} has {count(left, 'drink')} left before their limit. The rest are marks."
    return cautions


def _give(view: View) -> Context:
    night, giver, cause = view.night, view.args.get("giver", ""), view.args.get("cause", "")
    below = drinks.may_order(night, giver)
    return quick_drinks(night) | {
        "cause": cause if cause in CAUSES else "pass",
        "giver": giver if giver in night.present else "",
        "below": below,
        "others": [player for player in night.present if player != giver and player not in below],
        "is_dealing": drinks.is_dealing(night, giver),
        "slow": drinks.clears_the_pile(night),
        "chains": [(reverse, drinks.waterfall_chain(night, night.present, reverse)) for reverse in (False, True)],
        "threes": drinks.threes_in_play(night),
        "cautions": _cautions(night),
        "would_take": lambda player, amount: would_take(night, player, amount),
        "back": "table" if view.args.get("back") == "table" else "drinks",
    }


def _tally(view: View) -> Context:
    night = view.night
    players = [player for player in night.players.values() if any(player.id in c for c in night.tally.values())]
    by_cause = {
        player.id: [
            (label, amounts) for cause, label in CAUSES.items() if (amounts := _amounts(night.tally, player.id, cause))
        ]
        for player in players
    }
    last = view.number("upto", night.number, night.number)
    tallies = [finished.tally for finished in night.rounds] + [night.current.tally]
    by_round = [
        (number, [(p.name, amounts) for p in players if (amounts := _amounts(tallies[number - 1], p.id))])
        for number in range(last, max(last - ROUNDS_A_PAGE, 0), -1)
    ]
    return {"players": players, "by_cause": by_cause, "by_round": by_round, "earlier": max(last - ROUNDS_A_PAGE, 0)}


def _amounts(tally: Tally, player: str, cause: Cause | None = None) -> str:
    said = [count(n, unit) for measure, unit in UNITS.items() if (n := counted(tally, player, measure, cause))]
    if given := counted(tally, player, "given", cause):
        said.append(f"{given} given")
    return ", ".join(said)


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


def _title(night: Night) -> str:
    return "Drinks" if night.settings.drinks else "Penalties"


def _drinks(view: View) -> Context:
    return quick_drinks(view.night) | {"rules": rules_in_force(view.night)}


SCREENS = [
    Screen("drinks", _title, _drinks, "drinks", live="pushed"),
    Screen("give", _title, _give, "drinks", needs="player"),
    Screen("tally", "The tally", _tally, "drinks"),
    Screen("made-rules", "Made rules", _made_rules),
]
