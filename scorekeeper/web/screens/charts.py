"""The night as pictures: a line for each player, and a grid of rounds by players."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from scorekeeper.night.reports.standings import standings
from scorekeeper.night.state import Round

from .view import Context, Screen, View

ROUNDS_A_PAGE = 60
CELL = 20
DOT = "h.01"  # A line's cap draws it. WebKit stretches the cap of a line with no length at all.


class Line(NamedTuple):
    """Paths in a 100 by 30 box, with first place at the top whatever the size of the table."""

    path: str
    wins: str
    losses: str
    places: str


def line(rounds: Sequence[Round], player: str) -> Line:
    path, places = [], []
    wins: list[str] = []
    losses: list[str] = []
    pen, step = "M", 100 / max(len(rounds), 1)
    for index, played in enumerate(rounds):
        if player not in played.places:
            pen = "M"
            places.append("absent")
            continue
        place, bottom = played.places.index(player), len(played.places) - 1
        point = f"{(index + 0.5) * step:.1f} {3 + 24 * place // bottom}"
        path.append(f"M{point}{DOT}" if pen == "M" else f"L{point}")
        pen = "L"
        places.append(str(place + 1))
        if place in (0, bottom):
            (losses if place else wins).append(f"M{point}{DOT}")
    return Line("".join(path), "".join(wins), "".join(losses), ", ".join(places))


def _grid(rounds: Sequence[Round], column: dict[str, int], width: int) -> Markup:
    """The cells, drawn here because a template is slow over a thousand. They hold only numbers."""
    fills: dict[str, list[str]] = {"first": [], "upper": [], "lower": [], "last": []}
    numbers = []
    for row, played in enumerate(rounds):
        y, size = row * CELL, len(played.places)
        for place, player in enumerate(played.places, 1):
            x = column[player] * width
            kind = "first" if place == 1 else "last" if place == size else "upper" if 2 * place <= size else "lower"
            fills[kind].append(f"M{x} {y}h{width - 1}v{CELL - 1}h{1 - width}z")
            ink = ' class="on-last"' if place == size else ""
            numbers.append(f'<text x="{x + width // 2}" y="{y + 14}"{ink}>{place}</text>')
    return Markup("".join([f'<path class="{kind}" d="{"".join(cells)}"/>' for kind, cells in fills.items()] + numbers))


def _charts(view: View) -> Context:
    night = view.night
    numbered = [(number, played) for number, played in enumerate(night.rounds, 1) if not played.struck]
    last = view.number("upto", len(numbered), len(numbered))
    numbered = numbered[max(last - ROUNDS_A_PAGE, 0) : last]
    rounds = [played for _, played in numbered]
    seen = set().union(*(played.places for played in rounds))
    names = {row.player: night.name(row.player) for row in standings(night) if row.player in seen}
    width = max(CELL, 300 // max(len(names), 1))
    return {
        "numbers": [number for number, _ in numbered],
        "lines": [(name, line(rounds, player)) for player, name in names.items()],
        "grid": _grid(rounds, {player: at for at, player in enumerate(names)}, width),
        "cell": (width, CELL),
        "in_words": [(number, ", ".join([names[p] for p in played.places])) for number, played in numbered],
        "earlier": max(last - ROUNDS_A_PAGE, 0),
    }


SCREENS = [Screen("charts", "Charts", _charts, "standings")]
