"""Standings, one player's night, and the recap."""

from textwrap import wrap

from flask import abort

from scorekeeper.night.reports.recap import awards, winners, winning_score
from scorekeeper.night.reports.standings import Standing, counted, figure, head_to_head, standings
from scorekeeper.night.state import Night
from scorekeeper.rules.names import name_key
from scorekeeper.rules.words import listed
from scorekeeper.service.transfer import OUTCOMES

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
    return {"rows": rows, "by": by, "imported": OUTCOMES.get(view.args.get("imported", ""))}


def _player(view: View) -> Context:
    night, player = view.night, view.args.get("id", "")
    if player not in night.players:
        abort(404, "That player is not in this night.")
    rounds = counted(night.rounds)
    met = head_to_head((finished.finish.positions for finished in rounds), player)
    return {
        "player": night.players[player],
        "row": next((row for row in standings(night) if row.player == player), Standing(player)),
        "opponents": [(other.name, *met[other.id]) for other in night.players.values() if other.id in met],
        "line": line(rounds[-ROUNDS_A_PAGE:], player),
    }


def _recap(view: View) -> Context:
    night = view.night
    rows = standings(night)
    best = winners(rows)
    if night.ended:
        verb = "wins" if len(best) == 1 else "win"
    else:
        verb = "leads" if len(best) == 1 else "lead"
    headline = f"{listed(night.name(row.player) for row in best)} {verb}"
    return {"lines": _recap_lines(night, rows, headline) if best else []}


def _recap_lines(night: Night, rows: list[Standing], headline: str) -> list[tuple[str, str, str]]:
    """The picture's text as (style, left, right), wrapped here because SVG does not wrap."""
    lines = [("winner", part, "") for part in _wrapped(headline, 20)]
    lines.append(("under", winning_score(winners(rows)), ""))
    for row in (row for row in rows if row.rounds):
        name, *rest = _wrapped(night.name(row.player), 26)
        lines.append(("row", f"{row.position}. {name}…" if rest else f"{row.position}. {name}", figure(row.points)))
    for award in awards(night, rows):
        lines.append(("label", award.title, ""))
        lines += [
            ("text", part, "") for part in _wrapped(f"{listed(map(night.name, award.players))}: {award.detail}", 38)
        ]
    if night.rules_in_force:
        lines.append(("label", "Made rules", ""))
    for rule in night.rules_in_force:
        lines += [("text", part, "") for part in _wrapped(f"“{rule.made.text}” ({night.name(rule.made.maker)})", 38)]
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
