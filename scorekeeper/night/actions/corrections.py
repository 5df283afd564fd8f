"""Past rounds: correcting, striking out and inserting them."""

from msgspec.structs import replace

from scorekeeper.night.commands import CorrectRound, InsertRound, StrikeRound
from scorekeeper.night.events import Entry, RoundCorrected, RoundInserted, RoundStruck
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.state import Finish, Night, Round
from scorekeeper.night.tap import Occasion
from scorekeeper.rules.points import points_by_place

from .finishing import correcting, finish_in_words
from .rounds import as_round, awarded, once_dealt, order_instead, scored, streak_after, with_lineup


def correct_round(night: Night, command: CorrectRound, occasion: Occasion) -> RoundCorrected | Reply:
    finished, finish = night.rounds[_index(night, command.round)], _finish(command)
    if finished.finish == finish:
        return same("That is the order already.")
    if (finished.places, set(finished.shared)) != (command.was, set(command.was_shared)):
        text = f"That round was corrected meanwhile, to {finish_in_words(night, finished)}."
        raise Refusal(text, Fix("Use my order", correcting(finished, command.order, command.shared)))
    points = finished.points
    if len(points) != len(finish.places):
        points = tuple(points_by_place(finished.settings, len(finish.places)))
    return RoundCorrected(command.round, finish.places, points, finish.shared)


def _finish(command: CorrectRound | InsertRound) -> Finish:
    """One player left over has the one place left over, so shares nothing."""
    shared = tuple(player for player in command.order if player in command.shared)
    return Finish(command.order, shared if len(shared) > 1 else ())


def round_corrected(night: Night, event: RoundCorrected, entry: Entry) -> Night:
    rounds, index = list(night.rounds), _index(night, event.round)
    was = rounds[index]
    points = awarded(event.points, was.settings, len(event.places))
    rounds[index] = replace(was, places=event.places, points=points, shared=event.shared)
    added = set(event.places).difference(was.places)
    return _with_rounds(night, rounds, played_after_all=added)


def strike_round(night: Night, command: StrikeRound, occasion: Occasion) -> RoundStruck | Reply:
    if night.rounds[_index(night, command.round)].struck != command.struck:
        return RoundStruck(command.round, command.struck)
    return same("That round is already struck out." if command.struck else "That round already counts.")


def round_struck(night: Night, event: RoundStruck, entry: Entry) -> Night:
    rounds, index = list(night.rounds), _index(night, event.round)
    rounds[index] = replace(rounds[index], struck=event.struck)
    return _with_rounds(night, rounds, played_after_all=set())


def insert_round(night: Night, command: InsertRound, occasion: Occasion) -> RoundInserted:
    index = night.index_of(command.before)
    settings = night.settings if index is None else night.rounds[index].settings
    return RoundInserted(command.before, scored(_finish(command), settings))


def round_inserted(night: Night, event: RoundInserted, entry: Entry) -> Night:
    rounds, inserted = list(night.rounds), as_round(night, night.round_id(entry.seq), event.result)
    if event.before != night.current.id:
        rounds.insert(_index(night, event.before), inserted)
    elif night.current.begun:
        rounds.append(inserted)
    else:  # The table sat down as it was told, and played that round there.
        rounds.append(replace(inserted, order_instead=order_instead(night)))
        lineup = replace(once_dealt(night), seated_by_hand=False)
        night = replace(night, lineup=lineup, current=replace(night.current, dealt=""))
    return _with_rounds(night, rounds, played_after_all=set(inserted.places))


def _index(night: Night, round_id: str) -> int:
    if (index := night.index_of(round_id)) is None:
        raise Refusal("That round is no longer among the finished ones.")
    return index


def _with_rounds(night: Night, rounds: list[Round], played_after_all: set[str]) -> Night:
    """Recount the streaks, and take the titles from the latest round that counts if that has changed."""
    was, last = night.last_round, None
    for index, finished in enumerate(rounds):
        streak = 0 if finished.struck else streak_after(last, finished.places[0])
        if streak != finished.streak:
            rounds[index] = finished = replace(finished, streak=streak)
        if not finished.struck:
            last = finished
    night = replace(night, rounds=tuple(rounds))
    if last is None and was and night.carried_over.places:
        return with_lineup(night, night.lineup.ranked_as(*night.carried_over))
    if last is None:
        return replace(night, lineup=replace(night.lineup, ranked=False)) if was else night
    if was and (was.id, was.finish) == (last.id, last.finish):
        return night
    holding = _holding_their_spots(night, last, played_after_all)
    night = replace(night, current=replace(night.current, untapped=last.places[-1:]))
    return with_lineup(night, night.lineup.ranked_as(last.places, last.shared, holding))


def _holding_their_spots(night: Night, last: Round, played_after_all: set[str]) -> set[str]:
    """Someone who came in since keeps the spot that they came in at, unless the change gives them a place."""
    holding = set()
    for spot in night.lineup.spots:
        if spot.way_in == "bottom" and spot.playing and spot.player not in played_after_all:
            holding.add(spot.player)
        if spot.way_in == "old position" and spot.player not in last.places:
            holding.add(spot.player)
    return holding
