"""The table: a button for each player, and what to do before this round."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from scorekeeper.night.actions.made_rules import owed
from scorekeeper.night.events import AnyRuling
from scorekeeper.night.reports.briefing import Briefing, brief, grounds_for_demotion
from scorekeeper.night.reports.history import ruling_in_words, ruling_query
from scorekeeper.night.state import Night
from scorekeeper.web.services import Services

from .drinks import button_order, here_at_the_opening, quick_drinks
from .made_rules import rules_in_force
from .view import Context, Screen, View


class Tile(NamedTuple):
    player: str
    name: str
    note: str
    place: int | None
    playing: bool


class Ruling(NamedTuple):
    seq: int
    text: str
    query: str
    is_overruled: bool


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
        "ruling": _ruling(view),
    }


def _ruling(view: View) -> Ruling | None:
    entry = view.night.ruling
    if not entry or not isinstance(entry.event, AnyRuling):
        return None
    text, query = ruling_in_words(view.ledger, entry.event), ruling_query(entry.event)
    return Ruling(entry.seq, text, query, entry.seq in view.night.overruled)


def _table(view: View) -> Context:
    night = view.night
    return (
        round_context(view)
        | quick_drinks(night)
        | {"tiles": _tiles(night), "owed": owed(night), "opened_with": len(here_at_the_opening(night))}
    )


def _this_round(view: View) -> Context:
    return {"buttons": button_order(view.night), "grounds": grounds_for_demotion(view.night.settings)}


def _tiles(night: Night) -> list[Tile]:
    titles, places, order = night.titles, night.places, night.order
    tiles = []
    for player in map(night.players.__getitem__, button_order(night)):
        note = titles.get(player.id, "") if player.id in order else "next round"
        if night.presence(player.id) != "here":
            note = night.presence(player.id)
        elif player.id in night.current.demoted:
            note = "demoted"
        tiles.append(Tile(player.id, player.name, note, places.get(player.id), player.id in order))
    return tiles


@lru_cache(1024)
def _rendered(app: Services, template: str, briefing: Briefing | None) -> Markup:
    return Markup(app.render(template, briefing=briefing) if briefing else "")


SCREENS = [
    Screen("table", round_title, _table, "table", live="pushed"),
    Screen("more", "More"),
    Screen("this-round", "This round", _this_round, needs="player"),
]
