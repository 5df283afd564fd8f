"""Tonight's table, as the referee sees it."""

from collections.abc import Sequence

from scorekeeper.night.actions.drinks import drinks_left
from scorekeeper.night.state import Night
from scorekeeper.referee.court import Court, Swap
from scorekeeper.rules.seats import clockwise_from
from scorekeeper.rules.titles import GIVERS

from .briefing import brief


def court_of(night: Night) -> Court:
    briefing, live = brief(night), night.live
    table = clockwise_from(night.seats, briefing.leader) if briefing else ()
    return Court(
        night.settings,
        len(night.order),
        seats=tuple(seat for seat in table if seat in live),
        names={player: night.name(player) for player in night.players},
        swaps=_last_swap(night) | {night.current.id: _this_swap(night)},
        round=night.current.id,
        table=table,
        latest_out=night.current.out[-1] if night.current.out else "",
        revolution=night.current.revolution,
        marked=tuple(player for player in night.present if night.settings.drinks and not drinks_left(night, player)),
    )


def _this_swap(night: Night) -> Swap:
    order, lineup = night.order, night.lineup
    if not lineup.ranked:
        return Swap(night.number, night.settings, len(order), None)
    givers = {} if night.is_short_handed else _givers(order, lineup.shared)
    return Swap(night.number, night.settings, len(order), givers)


def _last_swap(night: Night) -> dict[str, Swap]:
    """The swap before the round that has just finished, which is often questioned only afterwards."""
    counted = night.counted_backwards()
    last, before = next(counted, None), next(counted, None)
    if not last or not (order := last.pecking_order(before)):
        return {}
    number = (night.index_of(last.id) or 0) + 1
    givers = {giver: player for giver, player in _givers(*order).items() if player in last.places}
    return {last.id: Swap(number, last.settings, len(last.places), givers)}


def _givers(order: Sequence[str], shared: Sequence[str]) -> dict[str, str]:
    """A shared place accuses nobody."""
    return {giver: order[at] for giver, at in GIVERS.items() if order[at] not in shared}
