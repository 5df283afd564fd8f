"""The big screen: the whole table at a glance, with nothing to touch."""

from scorekeeper.night.reports.briefing import brief
from scorekeeper.night.reports.finish_line import finish_line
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
        return context | {"billings": billings(night, rows), "awards": awards(night, rows)}
    seats, bench = ring.seats(night, brief(night))
    return {
        **context,
        **_way_in(view),
        "seats": seats,
        "bench": bench,
        "hand_size": ring.hand_size(night, seats),
        "news": news(view.ledger),
        "reached": finish_line(night),
    }


def _way_in(view: View) -> Context:
    """Only for the screen that the host has picked."""
    if not (address := view.visit.board_address):
        return {}
    code = access.codes(view.app.database, view.visit.night_id).get("player")
    return {"code": code, "address": address, "qr": qr_image(f"{address}/join/{code}")}


SCREENS = [Screen("board", round_title, _board, "board", live="pushed")]
