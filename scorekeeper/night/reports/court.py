"""Tonight's table, as the referee sees it."""

from collections.abc import Sequence
from itertools import islice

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
    latest = [*islice(night.counted_backwards(), 2)]
    if len(latest) < 2:
        return {}
    last, before = latest
    stayed = [player for player in before.places if player in last.places]
    came = [player for player in night.players if player in last.places and player not in stayed]
    order = sorted(stayed + came, key=lambda player: player == last.asshole_instead)
    number = (night.index_of(last.id) or 0) + 1
    return {last.id: Swap(number, last.settings, len(order), _givers(order, before.shared))}


def _givers(order: Sequence[str], shared: Sequence[str]) -> dict[str, str]:
    """A shared place accuses nobody."""
    return {giver: order[at] for giver, at in GIVERS.items() if order[at] not in shared}
