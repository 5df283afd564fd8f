"""Standings, one player's night, and the recap."""

from textwrap import wrap
from typing import NamedTuple

from flask import abort

from scorekeeper.night.reports.looks import Look, looks
from scorekeeper.night.reports.recap import awards, winners, winning_score
from scorekeeper.night.reports.standings import Standing, counted, figure, head_to_head, standings
from scorekeeper.night.state import Night, isolated
from scorekeeper.rules.names import name_key
from scorekeeper.rules.words import listed
from scorekeeper.service.transfer import OUTCOMES
from scorekeeper.web.palette import PALETTE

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
# For each kind of line: the step down to it, and its size, weight and colour.
_RECAP_STYLES = {
    "winner": (36, 28, 800, "#f5c451"),
    "under": (26, 15, 400, "#d5e6db"),
    "row": (30, 17, 600, "#fff"),
    "label": (36, 13, 700, "#f5c451"),
    "text": (21, 15, 400, "#fff"),
}


class RecapLine(NamedTuple):
    style: str
    left: str
    right: str = ""
    look: Look | None = None

    @property
    def spoken(self) -> str:
        """Wrapped text runs on from line to line."""
        return self.left if self.style == "text" else f"{self.left} {self.right}".rstrip() + "."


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
        "imported": OUTCOMES.get(view.args.get("imported", "")),
        "rounds_shared": sum(1 for finished in counted(night.rounds) if finished.shared),
    }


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
    night = view.night
    rows = standings(night)
    best = winners(rows)
    names = listed(night.name(row.player) for row in best)
    if night.ended:
        headline = f"{names} wins" if len(best) == 1 else f"{names} win"
    else:
        headline = f"{names} leads" if len(best) == 1 else f"{names} lead"
    return {"lines": _recap_lines(night, rows, headline) if best else [], "palette": PALETTE, "styles": _RECAP_STYLES}


def _recap_lines(night: Night, rows: list[Standing], headline: str) -> list[RecapLine]:
    """The picture's text, wrapped here because SVG does not wrap."""
    lines = [RecapLine("winner", part) for part in _wrapped(headline, 20)]
    lines.append(RecapLine("under", winning_score(winners(rows))))
    for row in (row for row in rows if row.rounds):
        look = looks(night)[row.player]
        name = look.name if len(_wrapped(look.name, 23)) == 1 else look.short
        lines.append(RecapLine("row", f"{row.position}. {isolated(name)}", figure(row.points), look))
    for award in awards(night, rows):
        lines.append(RecapLine("label", award.title))
        lines += [
            RecapLine("text", part)
            for part in _wrapped(f"{listed(map(night.name, award.players))}: {award.detail}", 38)
        ]
    if night.rules_in_force:
        lines.append(RecapLine("label", "Made rules"))
    for rule in night.rules_in_force:
        lines += [
            RecapLine("text", part) for part in _wrapped(f"“{rule.made.text}” ({night.name(rule.made.maker)})", 38)
        ]
    return lines


def _wrapped(text: str, width: int) -> list[str]:
    """Narrower for text that is mostly capitals, emoji or East Asian script, which all run wide."""
    weight = sum(2 if letter >= "\u2e80" or letter in "WM" else 1.3 if letter.isupper() else 1 for letter in text)
    return wrap(text, max(int(width * len(text) / weight), 1))


SCREENS = [
    Screen("standings", "Standings", _standings, "standings"),
    Screen("player", "One player", _player, "standings"),
    Screen("recap", "Recap", _recap, "standings"),
]
