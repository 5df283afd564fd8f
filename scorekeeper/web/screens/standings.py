"""Standings, one player's night, and the recap."""

from flask import abort

from scorekeeper.night.reports.looks import looks
from scorekeeper.night.reports.standings import Standing, counted, head_to_head, standings
from scorekeeper.night.state import isolated
from scorekeeper.rules.names import name_key
from scorekeeper.service.transfer import OUTCOMES
from scorekeeper.web.picture.story import of_a_night

from .charts import ROUNDS_A_PAGE, line
from .view import Context, Screen, View

_FIGURES = (
    "presidencies",
    "streak",
    "rounds",
    "average",
    "longest_streak",
    "last_places",
    "last_streak",
    "longest_last_streak",
)


def _standings(view: View) -> Context:
    night, by = view.night, view.args.get("by", "points")
    rows = standings(night)
    if by == "name":
        rows.sort(key=lambda row: name_key(night.players[row.player].name))
    elif by == "drinks":
        rows.sort(key=lambda row: -night.count("drinks", row.player))
    elif by in _FIGURES:
        rows.sort(key=lambda row: (getattr(row, by) is None, -(getattr(row, by) or 0)))
    return {
        "rows": rows,
        "by": by,
        "imported": _imported(view),
        "rounds_shared": sum(1 for finished in counted(night.rounds) if finished.shared),
    }


def _imported(view: View) -> str:
    said = OUTCOMES.get(view.args.get("imported", ""), "")
    if said and view.visit.is_in_crew and len((crew := view.app.crews.load(view.visit.crew_id)).nights) > 1:
        return f"{said} It counts in the record of {isolated(crew.name)}."
    return said


def _player(view: View) -> Context:
    night, player = view.night, view.args.get("id", "")
    if player not in night.players:
        abort(404, "That player is not in this night.")
    rounds = counted(night.rounds)
    met = head_to_head((finished.finish.positions for finished in rounds), player)
    return {
        "player": night.players[player],
        "row": next((row for row in standings(night) if row.player == player), Standing(player)),
        "opponents": [(look, *met[other]) for other, look in looks(night).items() if other in met],
        "rounds_shared": sum(1 for finished in rounds if player in finished.shared),
        "line": line(rounds[-ROUNDS_A_PAGE:], player),
    }


def _recap(view: View) -> Context:
    return {"story": of_a_night(view.night)}


SCREENS = [
    Screen("standings", "Standings", _standings, "standings"),
    Screen("player", "One player", _player, "standings"),
    Screen("recap", "Recap", _recap, "standings"),
]
