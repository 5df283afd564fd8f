"""Who drinks, and the causes that take more than one tap."""

from typing import NamedTuple

from scorekeeper.night.actions import drinks
from scorekeeper.night.events import Cause
from scorekeeper.night.limits import MAX_DRINKS
from scorekeeper.night.reports.penalties import CAUSES, would_take
from scorekeeper.night.state import Night
from scorekeeper.rules.words import count

from .view import Context, Screen, View

_ASKED_ABOUT: tuple[Cause, ...] = ("order", "three", "slow-clear", "pass", "waterfall", "chug")


class Drinker(NamedTuple):
    player: str
    name: str
    total: int
    unit: str  # What their next penalty counts as: "drink" or "mark".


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
    if not night.settings.drinks:
        return {}
    found = {}
    for player in night.present:
        if drinks.drinks_left(night, player):
            found[player] = Drinker(player, night.players[player].name, night.count("drinks", player), "drink")
        else:
            found[player] = Drinker(player, night.players[player].name, night.count("marks", player), "mark")
    return found


def allowed_causes(night: Night) -> list[Cause]:
    """Those that take more than one tap, the commonest first."""
    return [cause for cause in _ASKED_ABOUT if night.settings.drinks and drinks.is_allowed(night, cause)]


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
    return {
        "buttons": button_order(night),
        "drinkers": drinkers(night),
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
    }


def _title(night: Night) -> str:
    return "Drinks" if night.settings.drinks else "Penalties"


SCREENS = [Screen("give", _title, _give, "drinks", needs="player")]
