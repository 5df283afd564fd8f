"""Who is playing, a guest’s welcome, where they sit and how they rank."""

from scorekeeper.night.actions.players import takes_a_seat_at_once
from scorekeeper.referee.primer import primer

from .ordering import after_tap, draft_of
from .table import round_title
from .view import Context, Screen, View


def _arrivals(view: View) -> Context:
    return {"seated_at_once": takes_a_seat_at_once(view.night)}


def _primer(view: View) -> Context:
    return {"lessons": primer(view.night.settings)}


def _seats(view: View) -> Context:
    return {"draft": after_tap(draft_of(view.night.seats), view.args, view.night.players)}


def _pecking_order(view: View) -> Context:
    return {"draft": after_tap(draft_of(view.night.order), view.args, view.night.players)}


SCREENS = [
    Screen("players", "Players", _arrivals, needs="player"),
    Screen("welcome", round_title, tab="table"),
    Screen("primer", "How we play", _primer, "table", live="still"),
    Screen("add-me", "Add me", _arrivals, "table", needs="player"),
    Screen("seats", "Seats", _seats, needs="player"),
    Screen("pecking-order", "Pecking order", _pecking_order, needs="player"),
]
