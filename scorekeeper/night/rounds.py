"""A round opening and ending: the steps that finishing, leaving and redealing share."""

from collections.abc import Iterable

from msgspec.structs import replace

from scorekeeper.night.actions.made_rules import reflag
from scorekeeper.rules import Settings

from .events import Entry, Result
from .limits import MAX_ROUNDS
from .replies import Refusal
from .state import Current, Entrant, Night, Round, Table


def result_of(night: Night) -> Result | None:
    """The result of the round in progress, once at most one player is without a place."""
    current = night.current
    if night.is_short_handed or len(night.table.order) - len(current.out) - len(current.demoted) > 1:
        return None
    return Result((*current.out, *night.live, *reversed(current.demoted)), night.settings.changes_from(Settings()))


def settle(night: Night, recorded: Result | None, entry: Entry) -> Night:
    """End the round if this entry ended it, provided that it ends as it was recorded."""
    found = result_of(night)
    if (found and found.places) != (recorded and recorded.places):
        raise Refusal("The round no longer ends the way that was recorded.")
    if recorded is None or found is None:
        return night
    check_room_for_a_round(night)
    places = found.places  # Equal to the recorded ones, but sharing their strings with the rest of the night.
    streak = streak_after(night.last_round, places[0])
    finished = Round(night.current.id, places, Settings().changed(recorded.settings), night.current.tally)
    after = replace(
        night,
        rounds=(*night.rounds, replace(finished, streak=streak)),
        table=Table(places, night.seats, ranked=True),
        current=Current("", (), opened_by=entry, just_last=(*night.live, places[-1])),
    )
    after = open_round(with_old_positions(after, finished), entry.seq)
    return reflag(after) if any(rule.status == "flagged" for rule in after.rules) else after


def open_round(night: Night, seq: int) -> Night:
    """Give the round a new id, close up after leavers, and bring in waiting players and settings."""
    staying = set(night.present) - {entrant.player for entrant in night.waiting}
    night = replace(
        night,
        settings=night.next_settings,
        table=replace(night.table, order=tuple(p for p in night.table.order if p in staying)),
        current=replace(
            night.current, id=night.round_id(seq), buttons=tuple(night.present), opened_with=len(night.present)
        ),
    )
    return admit(replace(night, waiting=()), night.waiting)


def admit(night: Night, entrants: tuple[Entrant, ...]) -> Night:
    current = night.current
    buttons = tuple(dict.fromkeys(current.buttons + tuple(entrant.player for entrant in entrants)))
    return replace(
        night,
        table=replace(night.table, order=with_entrants(night.table.order, entrants)),
        current=replace(current, entrants=current.entrants + entrants, buttons=buttons),
    )


def with_old_positions(night: Night, finished: Round) -> Night:
    """For those who played in the round that gives the titles and are away now, their place in it is their position."""
    at = {player: position for position, player in enumerate(finished.places)}
    away = [player for player in night.players.values() if player.id in at and player.status != "seated"]
    return replace(
        night,
        players=night.players | {p.id: replace(p, old_position=at[p.id], left_after=finished.id) for p in away},
        waiting=tuple(
            e if e.position is None else replace(e, position=at.get(e.player, e.position)) for e in night.waiting
        ),
    )


def with_entrants(order: Iterable[str], entrants: Iterable[Entrant]) -> tuple[str, ...]:
    result = list(order)
    for entrant in sorted(entrants, key=lambda entrant: (entrant.position is None, entrant.position or 0)):
        result.insert(len(result) if entrant.position is None else entrant.position, entrant.player)
    return tuple(result)


def with_order(night: Night, order: tuple[str, ...], ranked: bool = True) -> Night:
    """Set the pecking order. Once somebody is out, nobody changes chairs for it."""
    table = replace(night.table, chairs=night.seats, seated_by_hand=True) if night.current.begun else night.table
    dealt = table.dealt if night.current.begun or order[:1] == table.order[:1] else ""
    return replace(night, table=replace(table, order=order, ranked=ranked, dealt=dealt))


def streak_after(previous: Round | None, winner: str) -> int:
    return previous.streak + 1 if previous and previous.places[0] == winner else 1


def check_room_for_a_round(night: Night) -> None:
    if len(night.rounds) >= MAX_ROUNDS:
        raise Refusal(f"A night holds at most {MAX_ROUNDS:,} rounds. End it and start the next.")


def check_is_current(night: Night, round_id: str) -> None:
    if round_id != night.current.id:
        raise Refusal("That round has since ended or been redealt.")
