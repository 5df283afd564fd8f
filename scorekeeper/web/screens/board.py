"""The big screen: the whole table at a glance, with nothing to touch."""

import re
from collections.abc import Callable, Iterable

from markupsafe import Markup

from scorekeeper.night.reports.briefing import brief
from scorekeeper.night.reports.finish_line import finish_line
from scorekeeper.night.reports.looks import Look, looks, named
from scorekeeper.night.reports.news import news
from scorekeeper.night.reports.recap import awards, billings
from scorekeeper.night.reports.scenes import scenes
from scorekeeper.night.reports.standings import standings
from scorekeeper.store import access
from scorekeeper.web.access.addresses import qr_image

from . import ring
from .sheets import round_context
from .table import round_title
from .view import Context, Screen, View


def _board(view: View) -> Context:
    night, rows = view.night, standings(view.night)
    context = round_context(view) | {"rows": rows, "scenes": scenes(view.ledger), "seq": view.ledger.seq}
    if night.ended:
        return context | {
            "billings": billings(night, rows),
            "awards": awards(night, rows),
            "named": lambda players: named([looks(night)[player] for player in players]),
        }
    seats, bench = ring.seats(night, brief(night))
    return {
        **context,
        **_way_in(view),
        "say": _colouring(looks(night).values()),
        "seats": seats,
        "bench": bench,
        "hand_size": ring.hand_size(night, seats),
        "news": news(view.ledger),
        "reached": finish_line(night),
    }


def _colouring(players: Iterable[Look]) -> Callable[[str], Markup]:
    """Puts the names in a sentence in their colours, so that people find their own part from across the room."""
    colours = {look.name: look.colour for look in players}
    longest_first = "|".join(map(re.escape, sorted(colours, key=len, reverse=True)))
    names = re.compile(rf"(?<!\w)({longest_first})(?!\w)")

    def dressed(part: str) -> str:
        return Markup('<b class="coloured c{}">{}</b>').format(colours[part], part) if part in colours else part

    return lambda sentence: Markup().join(map(dressed, names.split(sentence)))


def _way_in(view: View) -> Context:
    """Only for the screen that the host has picked."""
    if not (address := view.visit.board_address):
        return {}
    code = access.codes(view.app.database, view.visit.night_id).get("player")
    return {"code": code, "address": address, "qr": qr_image(f"{address}/join/{code}")}


SCREENS = [Screen("board", round_title, _board, "board", live="pushed")]
