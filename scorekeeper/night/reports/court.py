"""Tonight's table, as the referee sees it."""

from scorekeeper.night.state import Night
from scorekeeper.referee.court import Court
from scorekeeper.rules.seats import clockwise_from
from scorekeeper.rules.titles import GIVERS

from .briefing import brief


def court_of(night: Night) -> Court:
    order, briefing, live = night.order, brief(night), night.live
    seats = tuple(seat for seat in clockwise_from(night.seats, briefing.leader) if seat in live) if briefing else ()
    givers = {}
    if night.lineup.ranked and not night.is_short_handed:  # A shared place accuses nobody.
        givers = {giver: order[at] for giver, at in GIVERS.items() if order[at] not in night.lineup.shared}
    names = {player: night.name(player) for player in night.players}
    return Court(night.settings, len(order), seats, names, givers, night.current.id)
