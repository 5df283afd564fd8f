"""The night as pictures: a line for each player, and a grid of rounds by players."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from scorekeeper.night.reports.places import placings
from scorekeeper.night.reports.standings import standings
from scorekeeper.night.state import Night, Round

from .view import Context, Screen, View

ROUNDS_A_PAGE = 60
CELL = 20
DOT = "h.01"  # A line's cap draws it. WebKit stretches the cap of a line with no length at all.


class Line(NamedTuple):
    """Paths in a 100 by 30 box, with first place at the top whatever the size of the table."""

    path: str
    wins: str
    losses: str
    shared: str
    places: str


def line(rounds: Sequence[Round], player: str) -> Line:
    path, places = [], []
    wins: list[str] = []
    losses: list[str] = []
    shared = []
    pen, step = "M", 100 / max(len(rounds), 1)
    for index, played in enumerate(rounds):
        if player not in played.places:
            pen = "M"
            places.append("absent")
            continue
        place, bottom = played.places.index(player), len(played.places) - 1
        position = played.finish.positions[player] if player in played.shared else place
        point = f"{(index + 0.5) * step:.1f} {3 + 24 * position // bottom}"
        path.append(f"M{point}{DOT}" if pen == "M" else f"L{point}")
        pen = "L"
        if player in played.shared:
            places.append("shared")
            shared.append(f"M{point}{DOT}")
        else:
            places.append(str(place + 1))
        if place in (0, bottom):
            (losses if place else wins).append(f"M{point}{DOT}")
    return Line("".join(path), "".join(wins), "".join(losses), "".join(shared), ", ".join(places))


def _grid(rounds: Sequence[Round], column: dict[str, int], width: int) -> Markup:
    """The cells, drawn here because a template is slow over a thousand. They hold only numbers."""
    fills: dict[str, list[str]] = {"first": [], "upper": [], "lower": [], "last": [], "shared": []}
    numbers = []
    for row, played in enumerate(rounds):
        y, size = row * CELL, len(played.places)
        for place, player in enumerate(played.places, 1):
            x = column[player] * width
            kind, label = ("shared", "=") if player in played.shared else (_kind(place, size), str(place))
            fills[kind].append(f"M{x} {y}h{width - 1}v{CELL - 1}h{1 - width}z")
            ink = ' class="on-last"' if place == size else ""
            numbers.append(f'<text x="{x + width // 2}" y="{y + 14}"{ink}>{label}</text>')
    return Markup("".join([f'<path class="{kind}" d="{"".join(cells)}"/>' for kind, cells in fills.items()] + numbers))


def _kind(place: int, size: int) -> str:
    if place == 1:
        return "first"
    if place == size:
        return "last"
    return "upper" if 2 * place <= size else "lower"


def _in_words(night: Night, played: Round) -> str:
    if not played.shared:
        return ", ".join(map(night.name, played.places))
    return "; ".join(f"{each.in_words}: {night.names(each.players)}" for each in placings(played.finish))


def _charts(view: View) -> Context:
    night = view.night
    numbered = [(number, played) for number, played in enumerate(night.rounds, 1) if not played.struck]
    last = view.number("upto", len(numbered), len(numbered))
    numbered = numbered[max(last - ROUNDS_A_PAGE, 0) : last]
    rounds = [played for _, played in numbered]
    seen = set().union(*(played.places for played in rounds))
    players = [row.player for row in standings(night) if row.player in seen]
    width = max(CELL, 300 // max(len(players), 1))
    return {
        "numbers": [number for number, _ in numbered],
        "lines": {player: line(rounds, player) for player in players},
        "grid": _grid(rounds, {player: at for at, player in enumerate(players)}, width),
        "cell": (width, CELL),
        "in_words": [(number, _in_words(night, played)) for number, played in numbered],
        "any_shared": any(played.shared for played in rounds),
        "earlier": max(last - ROUNDS_A_PAGE, 0),
    }


SCREENS = [Screen("charts", "Charts", _charts, "standings")]
