"""The big screen: the whole table at a glance, with nothing to touch."""

from scorekeeper.night.reports.recap import awards, winners
from scorekeeper.night.reports.standings import standings
from scorekeeper.store import access
from scorekeeper.web.access.addresses import qr_image

from .sheets import round_context
from .table import round_title
from .view import Context, Screen, View


def _board(view: View) -> Context:
    night, visit, rows = view.night, view.visit, standings(view.night)
    context = round_context(view) | {"rows": rows}
    if night.ended:
        context |= {"winners": [night.name(row.player) for row in winners(rows)], "awards": awards(night, rows)}
    elif visit.board_address:
        code = access.codes(view.app.database, visit.night_id).get("player")
        context |= {"code": code, "address": visit.board_address, "qr": qr_image(f"{visit.board_address}/join/{code}")}
    return context


SCREENS = [Screen("board", round_title, _board, "board", live="pushed")]
