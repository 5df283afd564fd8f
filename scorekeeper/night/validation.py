"""What any log must be for its events to mean something. This is part of the format, and never gets stricter.

It refuses a damaged import. It holds none of the game's rules: those are in `check`, and may change.
"""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.rules import BadInput
from scorekeeper.rules.names import MAX_PLAYERS, check_head_count
from scorekeeper.rules.settings import is_written

from . import events as e
from .apply import apply, effect
from .events import Entry
from .ledger import Ledger, replay, toggled, undone_in
from .limits import MAX_CREW, MAX_MADE_RULES, MAX_PHONES, MAX_ROUNDS
from .replies import Refusal
from .state import Night


def validated(log: Sequence[Entry], paced: Iterable[Entry]) -> Ledger:
    """Fold a log from outside. `paced` is the same entries, for the slow pass. Raises BadInput."""
    if not log:
        raise BadInput("The file has no entries.")
    _validate_sequence(log)
    ledger = replay(paced, undone_in(log), _validate_and_apply)
    for entry in log:  # Folding passes over undone entries, but the history still tells them.
        _validate_for_the_history(ledger, entry)
    return ledger


def _validate_sequence(log: Sequence[Entry]) -> None:
    taps = set()
    standing: set[int] = set()
    undone: set[int] = set()
    for seq, entry in enumerate(log, 1):
        if entry.seq != seq:
            raise BadInput(f"Entry {seq} is missing or out of order: entry {entry.seq} stands in its place.")
        if (entry.phone, entry.tap) in taps:
            raise BadInput(f"Entry {seq} repeats an earlier tap.")
        taps.add((entry.phone, entry.tap))
        if isinstance(entry.event, e.Started) != (seq == 1):
            raise BadInput(f"Entry {seq} is out of place: a night starts once, before anything else.")
        if isinstance(entry.event, e.Undone | e.Redone):
            taken, restored = toggled(entry.event)
            if not (standing.issuperset(taken) and undone.issuperset(restored)):
                raise BadInput(f"Entry {seq} takes back or puts back something that it could not have.")
            standing.symmetric_difference_update(taken + restored)
            undone.symmetric_difference_update(taken + restored)
        elif seq > 1:
            standing.add(seq)
    if len({phone for phone, _ in taps}) > MAX_PHONES:
        raise BadInput(f"At most {MAX_PHONES:,} phones can record in one night.")


def _validate_for_the_history(ledger: Ledger, entry: Entry) -> None:
    event = entry.event
    if isinstance(event, e.SettingsChanged) and not all(map(is_written, event.changes.items())):
        raise BadInput(f"Entry {entry.seq} has a house rule that does not exist.")
    if isinstance(event, e.Drank) and any(share.player not in ledger.ever_joined for share in event.shares):
        raise BadInput(f"Entry {entry.seq} names a player who never joined.")


def _validate_and_apply(night: Night, entry: Entry) -> Night:
    try:
        validate(night, entry)
        return apply(night, entry)
    except BadInput as misfit:
        raise BadInput(f"Entry {entry.seq} does not fit the entries before it. {misfit}") from misfit


def validate(night: Night, entry: Entry) -> None:
    """Raises BadInput unless everything that the entry names is in the night."""
    event = entry.event
    if night.ended != isinstance(event, e.Reopened):
        raise Refusal("The night has ended." if night.ended else "The night has not ended.")
    for player in _players_named(event):
        night.player(player)
    if isinstance(event, e.InThisRound) and event.round != night.current.id:
        raise Refusal("That round has since ended or been redealt.")
    match event:
        case e.Started(_, people):
            check_head_count(len(people))
            _validate_people(night, people)
            _validate_carried_over(event)
        case e.Joined(people):
            _validate_people(night, people)
        case e.Renamed(player, _, name):
            _validate_name(night.players, e.Person(player, name))
        case e.WentOut(_, player, place, ahead_of=ahead_of):
            if player in night.current.out or ahead_of < 0 or not 0 < place == len(night.current.out) + 1 - ahead_of:
                raise Refusal(f"{night.name(player)} cannot take place {place}.")
        case e.FinishersReordered(_, _, out):
            _validate_each_once(night, out)
        case e.Reseated(order) | e.Reranked(_, order):
            _validate_each_once(night, order)
        case e.RoundCorrected(round_id, places, points, shared):
            _validate_finished(night, round_id)
            _validate_places(night, places, points, shared)
        case e.RoundStruck(round_id):
            _validate_finished(night, round_id)
        case e.RoundInserted(before, result):
            if before != night.current.id:
                _validate_finished(night, before)
            _validate_result(night, result)
        case e.RuleMade():
            if len(night.rules) >= MAX_MADE_RULES:
                raise Refusal(f"A night holds at most {MAX_MADE_RULES} made rules.")
        case e.RuleSettled(rule):
            if all(made.id != rule for made in night.rules):
                raise Refusal("That rule is not in force.")
    if isinstance(event, e.MayEndRound) and event.result:
        _validate_result(night, event.result)
        out = effect(night, entry).current.out
        if event.result.places[: len(out)] != out:
            raise Refusal("The round no longer ends the way that was recorded.")


def _players_named(event: e.Event) -> Iterable[str]:
    match event:
        case e.Drank(_, cause, shares, giver):
            # A social stands without a player whose joining was taken back. Their own drinks do not.
            takers = [] if cause in e.FOR_EVERYONE else [share.player for share in shares]
            return [*takers, giver] if giver else takers
        case e.WentOut() | e.CameLast() | e.Demoted() | e.DealerPicked() | e.Left() | e.Renamed() | e.DrinkingSet():
            return [event.player]
        case e.RuleMade() | e.RuleWaived():
            return [event.maker]
        case e.DealtIn():
            return event.players
    return ()


def _validate_people(night: Night, people: Sequence[e.Person]) -> None:
    ids = {person.id for person in people}
    if len(ids.union(night.present)) > MAX_PLAYERS:
        raise Refusal(f"At most {MAX_PLAYERS} players can be seated.")
    if len(ids.union(night.players)) > MAX_CREW:
        raise Refusal(f"A crew holds at most {MAX_CREW} players.")
    if "" in ids or len(ids) < len(people):
        raise Refusal("Each player needs an id of their own.")
    known = dict(night.players)
    for person in people:
        if person.id not in known:
            _validate_name(known, person)
            known[person.id] = person


def _validate_carried_over(event: e.Started) -> None:
    order, shared = set(event.pecking_order), set(event.shared)
    if len(order) < len(event.pecking_order) or not shared <= order <= {person.id for person in event.people}:
        raise Refusal("A pecking order names the night’s own players, once each.")


def _validate_name(known: Mapping[str, e.Person], person: e.Person) -> None:
    if not person.name.strip() or any(unicodedata.category(letter) == "Cc" for letter in person.name):
        raise Refusal("A name cannot be blank or hold control characters.")
    for other in known.values():
        if other.id != person.id and other.name.casefold() == person.name.casefold():
            raise Refusal(f"“{other.name}” and “{person.name}” are the same name. Add an initial to one of them.")


def _validate_each_once(night: Night, players: tuple[str, ...]) -> None:
    for player in players:
        if players.count(night.player(player).id) > 1:
            raise Refusal(f"{night.name(player)} must appear exactly once.")


def _validate_finished(night: Night, round_id: str) -> None:
    if night.index_of(round_id) is None:
        raise Refusal("That round is no longer among the finished ones.")


def _validate_result(night: Night, result: e.Result) -> None:
    if len(night.rounds) >= MAX_ROUNDS:
        raise Refusal(f"A night holds at most {MAX_ROUNDS:,} rounds. End it and start the next.")
    _validate_places(night, result.places, result.points, result.shared)


def _validate_places(night: Night, places: tuple[str, ...], points: tuple[int, ...], shared: tuple[str, ...]) -> None:
    _validate_each_once(night, places)
    check_head_count(len(places))
    if points and len(points) != len(places):
        raise Refusal("A round needs points for each of its places.")
    _validate_each_once(night, shared)
    if len(shared) == 1 or not set(shared) <= set(places[1:-1]):
        raise Refusal("Places are shared by two or more of a round’s players, and never the first or the last.")
