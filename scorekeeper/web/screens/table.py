"""The table: a button for each player, and what to do before this round."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from scorekeeper.night.actions.made_rules import owed
from scorekeeper.night.reports.briefing import Briefing, brief
from scorekeeper.night.state import Night
from scorekeeper.web.services import Services

from .drinks import quick_drinks, rules_in_force
from .view import Context, Screen, View


class Tile(NamedTuple):
    player: str
    name: str
    note: str
    place: int | None
    playing: bool


def round_title(night: Night) -> str:
    return "Night over" if night.ended else f"Round {night.number}"


def round_context(view: View) -> Context:
    """What the table screen and the big screen both show."""
    briefing = brief(view.night)
    return {
        "briefing": briefing,
        "ring": _rendered(view.app, "parts/ring.html", briefing),
        "instructions": _rendered(view.app, "parts/instructions.html", briefing),
        "rules": rules_in_force(view.night),
    }


def _table(view: View) -> Context:
    night = view.night
    return round_context(view) | quick_drinks(night) | {"tiles": _tiles(night), "owed": owed(night)}


def _tiles(night: Night) -> list[Tile]:
    titles, places, order = night.titles, night.places, night.table.order
    tiles = []
    for player in map(night.players.__getitem__, night.current.buttons):
        note = titles.get(player.id, "") if player.id in order else "next round"
        if player.status != "seated" or player.id in night.current.demoted:
            note = "demoted" if player.status == "seated" else player.status
        tiles.append(Tile(player.id, player.name, note, places.get(player.id), player.id in order))
    return tiles


@lru_cache(1024)
def _rendered(app: Services, template: str, briefing: Briefing | None) -> Markup:
    return Markup(app.render(template, briefing=briefing) if briefing else "")


SCREENS = [
    Screen("table", round_title, _table, "table", live="pushed"),
    Screen("more", "More"),
    Screen("this-round", "This round", needs="player"),
]
