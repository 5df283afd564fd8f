"""Past rounds: correcting, striking out and inserting them."""

from msgspec.structs import replace

from scorekeeper.night.commands import CorrectRound, InsertRound, StrikeRound
from scorekeeper.night.events import Entry, Result, RoundCorrected, RoundInserted, RoundStruck
from scorekeeper.night.replies import AlreadySo, Fix, Refusal
from scorekeeper.night.rounds import check_room_for_a_round, streak_after, with_entrants, with_old_positions, with_order
from scorekeeper.night.state import Night, Round
from scorekeeper.night.tap import Tap
from scorekeeper.rules import Settings
from scorekeeper.rules.names import check_head_count
from scorekeeper.rules.words import listed

from .made_rules import reflag


def correct_round(night: Night, command: CorrectRound, tap: Tap) -> RoundCorrected | AlreadySo:
    places = night.rounds[_index(night, command.round)].places
    if places == command.order:
        return AlreadySo("That is the order already.")
    if places != command.was:
        text = f"That round was corrected meanwhile, to {listed(map(night.name, places))}."
        raise Refusal(text, Fix("Use my order", replace(command, was=places)))
    return RoundCorrected(command.round, command.order)


def round_corrected(night: Night, event: RoundCorrected, entry: Entry) -> Night:
    rounds, index = list(night.rounds), _index(night, event.round)
    rounds[index] = replace(rounds[index], places=_checked(night, event.places))
    return _with_rounds(night, rounds)


def strike_round(night: Night, command: StrikeRound, tap: Tap) -> RoundStruck | AlreadySo:
    if night.rounds[_index(night, command.round)].struck == command.struck:
        return AlreadySo("That round is already struck out." if command.struck else "That round already counts.")
    return RoundStruck(command.round, command.struck)


def round_struck(night: Night, event: RoundStruck, entry: Entry) -> Night:
    rounds, index = list(night.rounds), _index(night, event.round)
    rounds[index] = replace(rounds[index], struck=event.struck)
    return _with_rounds(night, rounds)


def insert_round(night: Night, command: InsertRound, tap: Tap) -> RoundInserted:
    index = night.index_of(command.before)
    settings = night.settings if index is None else night.rounds[index].settings
    return RoundInserted(command.before, Result(command.order, settings.changes_from(Settings())))


def round_inserted(night: Night, event: RoundInserted, entry: Entry) -> Night:
    check_room_for_a_round(night)
    rounds = list(night.rounds)
    index = len(rounds) if event.before == night.current.id else _index(night, event.before)
    places = _checked(night, event.result.places)
    rounds.insert(index, Round(night.round_id(entry.seq), places, Settings().changed(event.result.settings)))
    return _with_rounds(night, rounds, inserted=True)


def _index(night: Night, round_id: str) -> int:
    if (index := night.index_of(round_id)) is None:
        raise Refusal("That round is no longer among the finished ones.")
    return index


def _checked(night: Night, places: tuple[str, ...]) -> tuple[str, ...]:
    for player in places:
        if places.count(night.player(player).id) > 1:
            raise Refusal(f"{night.name(player)} has two places. Give each player one.")
    check_head_count(len(places))
    return places


def _with_rounds(night: Night, rounds: list[Round], inserted: bool = False) -> Night:
    """Recount the streaks, and take the titles from the latest round that counts if that has changed."""
    last = None
    for index, finished in enumerate(rounds):
        streak = 0 if finished.struck else streak_after(last, finished.places[0])
        if streak != finished.streak:
            rounds[index] = finished = replace(finished, streak=streak)
        last = last if finished.struck else finished
    was = night.last_round
    night = reflag(replace(night, rounds=tuple(rounds)))
    if (was and was.places) == (last and last.places) and not (inserted and last and was and last.id != was.id):
        return night
    places = last.places if last else ()
    # Someone who came in since keeps the spot that they came in at, unless the change says that they played after all.
    added = places if was and last and was.id == last.id else ()
    played = set(places) if inserted else set(added).difference(was.places if was else ())
    entrants = tuple(
        e for e in night.current.entrants if e.player not in places or (e.position is None and e.player not in played)
    )
    others = set(night.table.order) - {entrant.player for entrant in entrants}
    order = with_entrants([p for p in dict.fromkeys(places + night.table.order) if p in others], entrants)
    night = replace(night, current=replace(night.current, just_last=places[-1:], entrants=entrants))
    return with_order(with_old_positions(night, last) if last else night, order, ranked=last is not None)
