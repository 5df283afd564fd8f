"""Who is at the table: starting, joining, leaving, renaming, and setting seats or the pecking order by hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.night.commands import AddPlayers, BringBack, Leave, Rename, Rerank, Reseat
from scorekeeper.night.events import Entry, Joined, Left, Person, Renamed, Reranked, Reseated, Started
from scorekeeper.night.limits import MAX_CREW
from scorekeeper.night.replies import AlreadySo, Fix, Refusal
from scorekeeper.night.rounds import admit, check_is_current, open_round, with_entrants, with_order
from scorekeeper.night.state import Entrant, Night, Player, Table
from scorekeeper.night.tap import Tap
from scorekeeper.rules import Settings
from scorekeeper.rules.name_lists import read_names
from scorekeeper.rules.names import MAX_PLAYERS, MIN_PLAYERS, check_head_count, name_key, read_name, spelling, tidy
from scorekeeper.rules.words import listed


def started(night: Night, event: Started, entry: Entry) -> Night:
    check_head_count(len(event.people))
    settings = Settings().changed(event.settings)
    night = _seated(Night(event.key, entry.at, next_settings=settings), event.people, 0)
    seats = tuple(night.players)
    return open_round(replace(night, table=Table(seats, seats, first_dealer=event.dealer)), entry.seq)


def add_players(night: Night, command: AddPlayers, tap: Tap) -> Joined:
    if not (names := read_names(command.names)):
        raise Refusal("Type the newcomer’s name.")
    _check_seats_for(night, len(names))
    tonight = {name_key(p.name): Person(p.id, p.name) for p in night.players.values()}
    people = [tonight.get(name_key(name), person) for name, person in zip(names, tap.identify(names), strict=True)]
    people = [replace(person, drinking=False) if command.not_drinking else person for person in people]
    returning = all(person.id in night.players for person in people)
    return Joined(tuple(people), _enters_now(night, command.when), returning=returning)


def bring_back(night: Night, command: BringBack, tap: Tap) -> Joined | AlreadySo:
    player = night.player(command.player)
    if player.status == "seated":
        return AlreadySo(f"{night.name(player.id)} is already back.")
    people = (Person(player.id, player.name),)
    return Joined(people, _enters_now(night, command.when), command.at_old_position, returning=True)


def _enters_now(night: Night, when: str) -> bool:
    return not night.current.begun and (when == "now" or night.is_short_handed)


def joined(night: Night, event: Joined, entry: Entry) -> Night:
    if event.this_round and night.current.begun:
        raise Refusal("Somebody is already out, so a newcomer waits for the next round.")
    night = _seated(night, event.people, entry.at)
    put_off = not (event.this_round or night.current.begun)
    entrants = tuple(
        Entrant(person.id, _position_on_return(night, person.id) if event.at_old_position else None, put_off)
        for person in event.people
    )
    if not event.this_round:
        return replace(night, waiting=night.waiting + entrants)
    return admit(replace(night, current=replace(night.current, deal_changed=True)), entrants)


def _away_since(night: Night, round_id: str) -> list[Entrant]:
    away = (p for p in night.players.values() if p.status != "seated" and p.left_after == round_id)
    return [Entrant(p.id, p.old_position) for p in away if p.old_position is not None]


def _position_on_return(night: Night, player_id: str) -> int | None:
    player = night.players[player_id]
    if (position := player.old_position) is None:
        return None
    return position - sum((other.position or 0) < position for other in _away_since(night, player.left_after))


def _seated(night: Night, people: Sequence[Person], at: int) -> Night:
    _check_seats_for(night, len(people))
    for person in people:
        player = night.players.get(person.id)
        if player and player.status == "seated":
            raise Refusal(f"{night.name(player.id)} is already at the table. For someone else, add an initial.")
        if not player:
            player = Player(person.id, person.name, limit=person.limit)
            _check_name(night, player)
        drinking = player.drinking and person.drinking
        night = with_player(night, replace(player, status="seated", since=at, drinking=drinking))
    check_crew_size(len(night.players))
    return night


def _check_seats_for(night: Night, newcomers: int) -> None:
    if len(night.present) + newcomers > MAX_PLAYERS:
        raise Refusal(f"At most {MAX_PLAYERS} players can be seated.")


def check_crew_size(people: int) -> None:
    if people > MAX_CREW:
        raise Refusal(f"A crew holds at most {MAX_CREW} players.")


def _check_name(night: Night, player: Player) -> None:
    if not player.id or not player.name or tidy(player.name) != player.name:
        raise Refusal(f"“{player.name}” has no id, or has stray spaces or hidden characters.")
    key = spelling(player.name)
    for other in night.players.values():
        if other.id != player.id and spelling(other.name) == key:
            raise Refusal(f"“{other.name}” and “{player.name}” are the same name. Add an initial to one of them.")


def with_player(night: Night, player: Player) -> Night:
    return replace(night, players=night.players | {player.id: player})


def leave(night: Night, command: Leave, tap: Tap) -> Left | AlreadySo:
    if night.player(command.player).status == ("sitting out" if command.sitting_out else "left"):
        return AlreadySo(f"{night.name(command.player)} has already left the table.")
    # A tap made before anybody was out may arrive after. That player was not in the round, so is not demoted.
    current, is_live = night.current, command.player in night.live
    may_drop_out = is_live and len(night.table.order) > MIN_PLAYERS
    if current.begun_at is None or (tap.at < current.begun_at and may_drop_out):
        return Left(command.player, command.sitting_out, before_round=current.id)
    return Left(command.player, command.sitting_out, demoted=is_live)


def left(night: Night, event: Left, entry: Entry) -> Night:
    player, current, order = night.player(event.player), night.current, night.table.order
    if player.status == "seated" and player.id in order:
        after = last.id if (last := night.last_round) else ""
        in_full = with_entrants(order, [away for away in _away_since(night, after) if away.player not in order])
        player = replace(
            player, old_position=in_full.index(player.id) if night.table.ranked else None, left_after=after
        )
    since = entry.at if player.status == "seated" else player.since
    night = with_player(night, replace(player, status="sitting out" if event.sitting_out else "left", since=since))
    night = replace(night, waiting=tuple(entrant for entrant in night.waiting if entrant.player != player.id))
    # An undo can put cards back in their hand, or take away the play that they left in the middle of.
    holds_cards = current.begun and player.id in night.live
    drops_out = holds_cards and event.before_round == current.id and len(order) > MIN_PLAYERS
    if event.demoted != (holds_cards and not drops_out):
        raise Refusal(f"{night.name(player.id)} left at another point in the round.")
    if player.id not in order:
        return night
    if current.begun and not drops_out:
        return replace(night, current=replace(current, demoted=current.demoted + (player.id,) * event.demoted))
    current = replace(
        current,
        demoted=tuple(p for p in current.demoted if p != player.id),
        entrants=tuple(entrant for entrant in current.entrants if entrant.player != player.id),
        deal_changed=True,
    )
    night = with_order(replace(night, current=current), tuple(p for p in order if p != player.id), night.table.ranked)
    return admit(replace(night, waiting=()), night.waiting) if night.is_short_handed else night


def rename(night: Night, command: Rename, tap: Tap) -> Renamed | AlreadySo:
    player, name = night.player(command.player), read_name(command.name)
    return AlreadySo("That is their name already.") if name == player.name else Renamed(player.id, player.name, name)


def renamed(night: Night, event: Renamed, entry: Entry) -> Night:
    player = replace(night.player(event.player), name=event.name)
    _check_name(night, player)
    return with_player(night, player)


def reseat(night: Night, command: Reseat, tap: Tap) -> Reseated:
    _check_unchanged(night, command, night.seats, "seats have")
    return Reseated(command.order)


def reseated(night: Night, event: Reseated, entry: Entry) -> Night:
    return replace(night, table=replace(night.table, chairs=_everyone_once(night, event.seats), seated_by_hand=True))


def rerank(night: Night, command: Rerank, tap: Tap) -> Reranked:
    _check_unchanged(night, command, night.table.order, "pecking order has")
    return Reranked(night.current.id, command.order)


def reranked(night: Night, event: Reranked, entry: Entry) -> Night:
    check_is_current(night, event.round)
    return with_order(night, _everyone_once(night, event.order))


def _check_unchanged(night: Night, command: Reseat | Rerank, now: tuple[str, ...], what: str) -> None:
    if command.was and now not in (command.was, command.order):
        mine = tuple(player for player in dict.fromkeys(command.order + now) if player in now)
        text = f"The {what} changed meanwhile, to {listed(map(night.name, now))}."
        raise Refusal(text, Fix("Use my order", replace(command, order=mine, was=now)))


def _everyone_once(night: Night, order: tuple[str, ...]) -> tuple[str, ...]:
    for player in (*night.table.order, *order):
        if player not in night.table.order:
            raise Refusal(f"{night.name(player)} is not playing this round.")
        if order.count(player) != 1:
            raise Refusal(f"{night.name(player)} must appear exactly once.")
    return order
