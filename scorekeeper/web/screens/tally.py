"""The tally of drinks, by player, cause and round."""

from scorekeeper.night.events import Cause
from scorekeeper.night.reports.penalties import CAUSES, UNITS
from scorekeeper.night.tally import Tally, counted
from scorekeeper.rules.words import count

from .view import Context, Screen, View

ROUNDS_A_PAGE = 30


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
        (number, [(p.id, amounts) for p in players if (amounts := _amounts(tallies[number - 1], p.id))])
        for number in range(last, max(last - ROUNDS_A_PAGE, 0), -1)
    ]
    return {"players": players, "by_cause": by_cause, "by_round": by_round, "earlier": max(last - ROUNDS_A_PAGE, 0)}


def _amounts(tally: Tally, player: str, cause: Cause | None = None) -> str:
    said = [count(n, unit) for measure, unit in UNITS.items() if (n := counted(tally, player, measure, cause))]
    if given := counted(tally, player, "given", cause):
        said.append(f"{given} given")
    return ", ".join(said)


SCREENS = [Screen("tally", "The tally", _tally, "drinks")]
