"""A round opening and ending: the steps that finishing, leaving and redealing share."""

from msgspec.structs import replace

from scorekeeper.night.baseline import format_1_points, read_settings, write_settings
from scorekeeper.night.events import Entry, Result, WentOut
from scorekeeper.night.lineup import Lineup
from scorekeeper.night.replies import Refusal
from scorekeeper.night.state import Current, Finish, Night, Round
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
    found = result_of(night)
    if (found and found.places) != (recorded and recorded.places):
        raise Refusal("The round no longer ends the way that was recorded.")


def as_round(night: Night, round_id: str, result: Result) -> Round:
    places = tuple(night.players[player].id for player in result.places)  # The night's own strings, to save memory.
    settings = read_settings(result.settings)
    return Round(round_id, places, awarded(result.points, settings, len(places)), settings, result.shared)


def awarded(stated: tuple[int, ...], settings: Settings, players: int) -> tuple[int, ...]:
    return stated or format_1_points(settings.written()["points"], players)


def end_round(night: Night, result: Result, entry: Entry) -> Night:
    current, finished = night.current, as_round(night, night.current.id, result)
    lineup = replace(night.lineup.sat_down(night.moves_by_title), seated_by_hand=False)
    lineup = lineup.ranked_as(finished.places, finished.shared).dealt_again(is_new_round=True)
    finished = replace(
        finished,
        tally=current.tally,
        streak=streak_after(night.last_round, finished.places[0]),
        ended_by=entry.seq,
        asshole_instead=asshole_instead(night),
        titled_after=titled(lineup),
    )
    untapped = (*night.live[-1:], *night.fallen, finished.places[-1]) if not current.came_last else (current.came_last,)
    opened = Current(night.round_id(entry.seq), opened_at=entry.seq, opened_by=entry, untapped=untapped)
    return replace(night, rounds=(*night.rounds, finished), lineup=lineup, current=opened, settings=night.next_settings)


def titled(lineup: Lineup) -> tuple[str, ...]:
    """Who holds the top title and who the bottom one, if anybody does."""
    if not lineup.ranked or lineup.is_short_handed:
        return ()
    return lineup.order[0], lineup.order[-1]


def asshole_instead(night: Night) -> str:
    """The Asshole, if that is not whoever came last in the round before."""
    last, asshole = night.last_round, titled(night.lineup)[-1:]
    return "" if not asshole or (last and last.places[-1:] == asshole) else asshole[0]


def with_lineup(night: Night, lineup: Lineup) -> Night:
    """A new President gets their own say in the deal, if it is still to come."""
    if night.current.begun or lineup.order[:1] == night.order[:1]:
        return replace(night, lineup=lineup)
    return replace(night, lineup=lineup, current=replace(night.current, dealt=""))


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
