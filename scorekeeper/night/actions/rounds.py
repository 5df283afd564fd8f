"""A round opening and ending: the steps that finishing, leaving and redealing share."""

from msgspec.structs import replace

from scorekeeper.night.baseline import format_1_points, read_settings, write_settings
from scorekeeper.night.events import Entry, Result, WentOut
from scorekeeper.night.lineup import Lineup
from scorekeeper.night.replies import Refusal
from scorekeeper.night.state import Current, Finish, Night, Points, Round
from scorekeeper.night.tap import Occasion
from scorekeeper.rules import Settings
from scorekeeper.rules.points import points_by_place


def round_named(night: Night, name: str) -> str:
    """The id of the round that `ID+2` names: the second one opened after that. Until it opens, the name stays."""
    base, _, ahead = name.partition("+")
    if (index := night.index_of(base)) is None:
        return name
    opened = [played.id for played in night.rounds[index + 1 :] if played.ended_by] + [night.current.id]
    return {str(steps): round_id for steps, round_id in enumerate(opened, 1)}.get(ahead, name)


def scored(finish: Finish, settings: Settings) -> Result:
    points = tuple(points_by_place(settings, len(finish.places)))
    return Result(finish.places, write_settings(settings), points, finish.shared)


def result_of(night: Night) -> Result | None:
    """The result of the round in progress, once its last place is known."""
    current, live = night.current, tuple(night.live)
    if night.is_short_handed or (len(live) > 1 and not current.came_last):
        return None
    unplaced = tuple(player for player in live if player != current.came_last)
    last = (current.came_last,) if current.came_last in live else ()
    places = (*current.out, *unplaced, *last, *reversed(night.at_the_bottom))
    return scored(Finish(places, unplaced if len(unplaced) > 1 else ()), night.settings)


def check_result(night: Night, recorded: Result | None) -> None:
    if _positions(result_of(night)) != _positions(recorded):
        raise Refusal("The round no longer ends the way that was recorded.")


def _positions(result: Result | None) -> dict[str, Points]:
    """Who shares a place is part of a result. The order in which they are listed is not."""
    return Finish(result.places, result.shared).positions if result else {}


def as_round(night: Night, round_id: str, result: Result) -> Round:
    places = tuple(night.players[player].id for player in result.places)  # The night's own strings, to save memory.
    settings = read_settings(result.settings)
    return Round(round_id, places, awarded(result.points, settings, len(places)), settings, result.shared)


def awarded(stated: tuple[int, ...], settings: Settings, players: int) -> tuple[int, ...]:
    return stated or format_1_points(settings.written()["points"], players)


def once_dealt(night: Night) -> Lineup:
    """The lineup once cards have been dealt, by when everyone has sat down."""
    return night.lineup.sat_down(night.moves_by_title, keeps_chairs=night.settings.seats == "stay")


def end_round(night: Night, result: Result, entry: Entry) -> Night:
    current, finished = night.current, as_round(night, night.current.id, result)
    lineup = replace(once_dealt(night), seated_by_hand=False)
    lineup = lineup.ranked_as(finished.places, finished.shared).dealt_again(is_new_round=True)
    finished = replace(
        finished,
        tally=current.tally,
        streak=streak_after(night.last_round, finished.places[0]),
        ended_by=entry.seq,
        finishers=len(current.out),
        order_instead=order_instead(night),
        titled_after=titled(lineup),
    )
    untapped = (*night.live[-1:], *night.fallen, finished.places[-1]) if not current.came_last else (current.came_last,)
    opened = Current(night.round_id(entry.seq), opened_at=entry.seq, opened_by=entry, untapped=untapped)
    return replace(night, rounds=(*night.rounds, finished), lineup=lineup, current=opened, settings=night.next_settings)


def titled(lineup: Lineup) -> tuple[str, ...]:
    """Who holds the top title and who the bottom one, if there are titles. A shared place is nobody's, so is empty."""
    if not lineup.ranked or lineup.is_short_handed:
        return ()
    return lineup.president, lineup.asshole


def order_instead(night: Night) -> Finish | None:
    """The pecking order, if there is one and it is not how the round before finished."""
    last, order = night.last_round, Finish(night.order, night.lineup.shared)
    return order if titled(night.lineup) and not (last and last.finish == order) else None


def with_lineup(night: Night, lineup: Lineup) -> Night:
    """A new President gets their own say in the deal if it is still to come, and otherwise may fall."""
    if night.current.begun:
        return with_the_fall(replace(night, lineup=lineup))
    if lineup.order[:1] == night.order[:1]:
        return replace(night, lineup=lineup)
    return replace(night, lineup=lineup, current=replace(night.current, dealt=""))


def with_the_fall(night: Night) -> Night:
    """A President who may fall is either the first finisher or none of them."""
    first, rest = night.current.out[:1], night.current.out[1:]
    out = (*first, *(player for player in rest if player not in night.may_fall))
    return replace(night, current=replace(night.current, out=out))


def streak_after(previous: Round | None, winner: str) -> int:
    return previous.streak + 1 if previous and previous.places[0] == winner else 1


def check_is_playing(night: Night, player: str) -> None:
    if night.is_short_handed:
        raise Refusal("A round needs three players. Add someone first.")
    if player not in night.order:
        raise Refusal(f"{night.name(player)} is not playing this round.")


def finishers_since(round_id: str, occasion: Occasion) -> set[str]:
    """Who has gone out in this round since a late tap was made."""
    events = (entry.event for entry in occasion.since)
    return {event.player for event in events if isinstance(event, WentOut) and event.round == round_id}


def as_tapped(night: Night, occasion: Occasion) -> Night:
    """The night to judge a tap by. For one that was made before the first finisher's, the round has not begun."""
    current = night.current
    if current.out and finishers_since(current.id, occasion).issuperset(current.out):
        return replace(night, current=replace(current, begun=False))
    return night
