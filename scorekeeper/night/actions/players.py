"""Who is at the table: starting, joining, leaving and renaming."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.night.baseline import read_settings
from scorekeeper.night.commands import AddPlayers, BringBack, DealIn, Leave, Rename, When
from scorekeeper.night.events import DealtIn, Entry, Joined, Left, Person, Renamed, Started
from scorekeeper.night.lineup import Lineup, Presence, Spot, Wait, WayIn
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.state import Current, Finish, Night
from scorekeeper.night.tap import Occasion
from scorekeeper.rules.name_lists import read_names
from scorekeeper.rules.names import MAX_PLAYERS, MIN_PLAYERS, name_key, read_name

from .rounds import as_tapped, with_lineup


def started(night: Night, event: Started, entry: Entry) -> Night:
    people, settings = {person.id: person for person in event.people}, read_settings(event.settings)
    lineup = Lineup(tuple(map(Spot, people)), chairs=tuple(people))
    night = Night(event.key, entry.at, event.utc_offset, people, people, settings, settings, lineup, event.dealer)
    if event.pecking_order:
        lineup = lineup.ranked_as(event.pecking_order, event.shared)
        night = replace(night, lineup=lineup, carried_over=Finish(event.pecking_order, event.shared))
    # Nobody has a chair to move from yet, so they sit straight down where they belong.
    lineup = replace(lineup, chairs=night.seats)
    return replace(night, lineup=lineup, current=Current(night.round_id(entry.seq)))


def add_players(night: Night, command: AddPlayers, occasion: Occasion) -> Joined:
    names = [read_name(command.name)] if command.name else read_names(command.names)
    if not names:
        raise Refusal("Type the newcomer’s name.")
    if len(night.present) + len(names) > MAX_PLAYERS:
        raise Refusal(f"At most {MAX_PLAYERS} players can be seated.")
    tonight = {name_key(player.name): Person(player.id, player.name) for player in night.players.values()}
    in_the_crew = occasion.records.people(names)
    people = [tonight.get(name_key(name), person) for name, person in zip(names, in_the_crew, strict=True)]
    if command.not_drinking:
        people = [replace(person, drinking=False) for person in people]
    returning = all(person.id in night.players for person in people)
    return _timed(night, Joined(tuple(people), False, returning=returning), command.when, occasion)


def bring_back(night: Night, command: BringBack, occasion: Occasion) -> Joined | Reply:
    player = night.player(command.player)
    if night.presence(player.id) == "here":
        return same(f"{night.name(player.id)} is already back.")
    if _has_come_or_gone_since(night, player.id, occasion):
        name = night.name(player.id)
        return same(f"{name} has left the table since you tapped.", Fix(f"Bring {name} back now", command))
    at_old_position = command.at_old_position and night.lineup.has_old_position(player.id)
    event = Joined((Person(player.id, player.name),), False, at_old_position, returning=True)
    return _timed(night, event, command.when, occasion)


def _timed(night: Night, event: Joined, when: When, occasion: Occasion) -> Joined:
    """The arrival, with whether it is for this round."""
    # Someone who got up with a place in this round keeps it, and is dealt in again with the next.
    has_a_place = all(person.id in night.order for person in event.people)
    if has_a_place or not _enters_now(as_tapped(night, occasion), when):
        return event
    return replace(event, this_round=True, before_round=night.current.id if night.current.begun else "")


def _has_come_or_gone_since(night: Night, player: str, occasion: Occasion) -> bool:
    return any(entry.seq in night.lineup.spot(player).comings_and_goings for entry in occasion.since)


def _enters_now(night: Night, when: When) -> bool:
    return takes_a_seat_at_once(night) or (when == "now" and not night.current.begun)


def takes_a_seat_at_once(night: Night) -> bool:
    """Whether a newcomer is in time for round 1, or is needed to make up the table."""
    return not night.current.begun and (not night.rounds or night.is_short_handed)


def check_joined(night: Night, event: Joined) -> None:
    if event.this_round and event.before_round != night.current.id:
        _check_nobody_is_out(night)
    for person in event.people:
        if person.id not in night.players:
            _check_name_is_free(night, person)
        elif night.presence(person.id) == "here":
            raise Refusal(f"{night.name(person.id)} is already at the table. For someone else, add an initial.")


def _check_nobody_is_out(night: Night) -> None:
    if night.current.begun:
        raise Refusal("Somebody is already out, so a newcomer waits for the next round.")


def joined(night: Night, event: Joined, entry: Entry) -> Night:
    way_in: WayIn = "old position" if event.at_old_position else "bottom"
    lineup = night.lineup
    for person in event.people:
        lineup = lineup.with_arrival(person.id, way_in, _wait(night, event, person.id), entry.seq)
    # Any other way into this round is by the table saying that the cards are not dealt.
    may_be_dealt = takes_a_seat_at_once(night) or not event.this_round
    return _with_head_count(_with_people(night, event.people), lineup, may_be_dealt)


def _wait(night: Night, event: Joined, player: str) -> Wait:
    is_too_late = night.current.begun and event.before_round != night.current.id
    if is_too_late or player in night.order:
        return "next deal"
    return "" if event.this_round else "next round"


def _with_people(night: Night, people: Sequence[Person]) -> Night:
    """Someone who comes back is as they left, unless they now say that they are not drinking."""
    players, as_arrived = dict(night.players), dict(night.as_arrived)
    for person in people:
        known = players.get(person.id, person)
        players[person.id] = replace(known, drinking=known.drinking and person.drinking)
        as_arrived.setdefault(person.id, person)
    return replace(night, players=players, as_arrived=as_arrived)


def _with_head_count(night: Night, lineup: Lineup, may_be_dealt: bool = True) -> Night:
    """An earlier call to redeal stands even if the cards are said not to be dealt, since that tap may be late."""
    if not night.current.begun:
        lineup = lineup.made_up_to_three()
    if may_be_dealt and lineup.order != night.order:
        night = replace(night, current=replace(night.current, deal_changed=True))
    return with_lineup(night, lineup)


def deal_in(night: Night, command: DealIn, occasion: Occasion) -> DealtIn | Reply:
    waiting = tuple(player for player in night.lineup.waiting if player not in night.order)
    if not waiting:
        return same("Nobody is waiting for the next round.")
    return DealtIn(command.round, waiting)


def check_dealt_in(night: Night, event: DealtIn) -> None:
    _check_nobody_is_out(night)
    for player in event.players:
        if player not in night.lineup.waiting:
            raise Refusal(f"{night.name(player)} is not waiting to play.")


def dealt_in(night: Night, event: DealtIn, entry: Entry) -> Night:
    return _with_head_count(night, night.lineup.dealing_in(event.players), may_be_dealt=False)


def leave(night: Night, command: Leave, occasion: Occasion) -> Left | Reply:
    player, current = command.player, night.current
    if night.presence(player) == _presence_after(command.sitting_out):
        return same(f"{night.name(player)} has already left the table.")
    if night.presence(player) == "here" and _has_come_or_gone_since(night, player, occasion):
        name = night.name(player)
        label = f"Sit {name} out now" if command.sitting_out else f"Record {name} as leaving now"
        return same(f"{name} has come back since you tapped.", Fix(label, command))
    # A tap made before anybody was out may arrive after. That player was not in the round, so has no place in it.
    can_spare_one = not current.begun or len(night.order) > MIN_PLAYERS
    if player in (*night.live, *night.fallen) and can_spare_one and not as_tapped(night, occasion).current.begun:
        return Left(player, command.sitting_out, before_round=current.id)
    return Left(player, command.sitting_out, demoted=player in night.live)


def _presence_after(sitting_out: bool) -> Presence:
    return "sitting out" if sitting_out else "left"


def check_left(night: Night, event: Left) -> None:
    """An undo can put cards back in a leaver's hand, or take away the play that they left in the middle of."""
    holds_cards = night.current.begun and event.player in night.live
    may_drop_out = event.before_round == night.current.id and len(night.order) > MIN_PLAYERS
    if event.demoted != (holds_cards and not may_drop_out):
        raise Refusal(f"{night.name(event.player)} left at another point in the round.")


def left(night: Night, event: Left, entry: Entry) -> Night:
    player, current = event.player, night.current
    demoted = current.demoted
    if event.demoted and player in night.live:
        demoted = (*demoted, player)
    elif event.before_round == current.id:
        demoted = tuple(other for other in demoted if other != player)
    stays_fallen = player in night.fallen and event.before_round != current.id
    keeps_place = stays_fallen or player in current.out + demoted
    lineup = night.lineup.with_departure(player, _presence_after(event.sitting_out), keeps_place, entry.seq)
    return _with_head_count(replace(night, current=replace(current, demoted=demoted)), lineup)


def rename(night: Night, command: Rename, occasion: Occasion) -> Renamed | Reply:
    player, name = night.player(command.player), read_name(command.name)
    if name == player.name:
        return same("That is their name already.")
    _check_name_is_free(night, Person(player.id, name))
    if name_key(name) != name_key(player.name) and occasion.records.is_someone_else(player.id, name):
        raise Refusal(
            f"Someone else in this crew is called “{name}”. Add an initial, or if they are one person, "
            "the host can merge them on Manage the crew."
        )
    return Renamed(player.id, player.name, name)


def check_renamed(night: Night, event: Renamed) -> None:
    _check_name_is_free(night, Person(event.player, event.name))


def _check_name_is_free(night: Night, person: Person) -> None:
    key = name_key(person.name)
    for other in night.players.values():
        if other.id != person.id and name_key(other.name) == key:
            raise Refusal(f"“{other.name}” and “{person.name}” are the same name. Add an initial to one of them.")


def renamed(night: Night, event: Renamed, entry: Entry) -> Night:
    return with_player(night, replace(night.players[event.player], name=event.name))


def with_player(night: Night, player: Person) -> Night:
    return replace(night, players=night.players | {player.id: player})
