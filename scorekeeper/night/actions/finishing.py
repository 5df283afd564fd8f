"""The round in progress: going out, demotion, reordering and redealing."""

from msgspec.structs import replace

from scorekeeper.night.commands import ChooseDeal, CorrectRound, Demote, GoOut, PickDealer, Redeal, ReorderFinishers
from scorekeeper.night.events import DealChosen, DealerPicked, Demoted, Entry, FinishersReordered, Redealt, WentOut
from scorekeeper.night.replies import AlreadySo, Fix, Refusal
from scorekeeper.night.rounds import check_is_current, open_round
from scorekeeper.night.state import Current, Night
from scorekeeper.night.tap import SAME_EVENT_MS, Tap
from scorekeeper.rules.names import MIN_PLAYERS
from scorekeeper.rules.words import listed, ordinal

BOUNCE_MS = 600
CONFIRM_MS = 15_000


def go_out(night: Night, command: GoOut, tap: Tap) -> WentOut | AlreadySo:
    name, place = night.name(command.player), command.place
    current = night.current
    if command.round != current.id:
        return _late_for_its_round(night, command, tap)
    if night.places.get(command.player) == place:
        return AlreadySo(f"{name} was already recorded as {ordinal(place)}.")
    next_place = len(current.out) + 1
    as_next = Fix(f"Record {name} as {ordinal(next_place)}", replace(command, place=next_place, sure=True))
    if command.player in current.out:
        moved = ReorderFinishers(current.id, current.out, _moved(current.out, command.player, place))
        fixes = [Fix(f"Make {name} {ordinal(place)}", moved)] if 0 < place < next_place else []
        raise Refusal(f"{name} is already out, in {ordinal(night.places[command.player])} place.", *fixes)
    _check_is_live(night, command.player)
    if 0 < place < next_place:
        holder = night.name(current.out[place - 1])
        ahead = ReorderFinishers(current.id, current.out, _moved(current.out, command.player, place))
        text = f"You tapped {name} as {ordinal(place)}, but {holder} has that place."
        raise Refusal(text, as_next, Fix(f"Put {name} ahead of {holder}", ahead))
    if place != next_place:
        raise Refusal(f"You tapped {name} as {ordinal(place)}, but {ordinal(next_place)} is still open.", as_next)
    if (ending := current.opened_by) and not current.begun and not command.sure:
        since = tap.at - ending.at
        first = (as_next._replace(label=f"Record {name} as 1st in round {night.number}"),)
        if command.player in current.just_last and since < CONFIRM_MS:
            return AlreadySo(f"Yes, {name} was last. That needs no tap.", first, place_unused=True)
        is_same_finisher = isinstance(ending.event, WentOut) and ending.event.player == command.player
        if is_same_finisher and ending.phone != tap.phone and since < SAME_EVENT_MS:
            return AlreadySo(f"Another phone just recorded {name}, which ended the round.", first, place_unused=True)
        if since < BOUNCE_MS:
            return AlreadySo("The round had just ended, so that tap did not count.", first, place_unused=True)
    return WentOut(current.id, command.player, place)


def _late_for_its_round(night: Night, command: GoOut, tap: Tap) -> AlreadySo:
    name, place, current = night.name(command.player), command.place, night.current
    tapped, next_place = f"You tapped {name} as {ordinal(place)}", len(current.out) + 1
    here = GoOut(current.id, command.player, next_place, sure=True)
    label = f"Record {name} as {ordinal(next_place)} in round {night.number}"
    in_this_round = (Fix(label, here),) if command.player in night.live else ()
    if (index := night.index_of(command.round)) is None:
        raise Refusal(f"{tapped} in a round that has since been redealt or taken back.", *in_this_round)
    # A phone that missed the end of a round still shows it, so a tap made after that may be meant for this one.
    since = tap.at - current.opened_by.at if current.opened_by else 0
    perhaps_meant = in_this_round if since > 0 else ()
    places = night.rounds[index].places
    if place > 0 and places[place - 1 : place] == (command.player,):
        already = f"{name} was already recorded as {ordinal(place)} in round {index + 1}"
        if perhaps_meant and since >= CONFIRM_MS:
            raise Refusal(f"{already}, which had ended when you tapped.", *perhaps_meant)
        return AlreadySo(f"{already}.", perhaps_meant)
    correction = CorrectRound(command.round, places, _moved(places, command.player, place))
    raise Refusal(
        f"{tapped}, but round {index + 1} is over. It finished {listed(map(night.name, places))}.",
        *perhaps_meant,
        Fix(f"Make {name} {ordinal(place)} in round {index + 1}", correction),
    )


def _moved(order: tuple[str, ...], player: str, place: int) -> tuple[str, ...]:
    others = tuple(other for other in order if other != player)
    return (*others[: place - 1], player, *others[place - 1 :])


def _check_is_live(night: Night, player: str) -> None:
    if night.is_short_handed:
        raise Refusal("A round needs three players. Add someone first.")
    if player in night.current.demoted:
        raise Refusal(f"{night.name(player)} was demoted and already has a place.")
    if player not in night.table.order:
        raise Refusal(f"{night.name(player)} is not playing this round.")


def went_out(night: Night, event: WentOut, entry: Entry) -> Night:
    check_is_current(night, event.round)
    _check_is_live(night, event.player)
    out = night.current.out
    if event.player in out or event.place != len(out) + 1:
        raise Refusal(f"{night.name(event.player)} cannot take place {event.place}.")
    return _with_finishers(night, (*out, night.player(event.player).id), entry)


def _with_finishers(night: Night, out: tuple[str, ...], entry: Entry) -> Night:
    current = night.current
    return replace(night, current=replace(current, out=out, begun_at=current.begun_at if current.begun else entry.at))


def demote(night: Night, command: Demote, tap: Tap) -> Demoted | AlreadySo:
    name = night.name(command.player)
    if (index := night.index_of(command.round)) is not None:
        places = night.rounds[index].places
        if places[-1] == command.player:
            return AlreadySo(f"{name} is already last in round {index + 1}.")
        correction = CorrectRound(command.round, places, _moved(places, command.player, len(places) + 1))
        raise Refusal(f"Round {index + 1} is over.", Fix(f"Make {name} last in round {index + 1}", correction))
    if command.round == night.current.id and command.player in night.current.demoted:
        return AlreadySo(f"{name} is already demoted.")
    return Demoted(command.round, command.player)


def demoted(night: Night, event: Demoted, entry: Entry) -> Night:
    check_is_current(night, event.round)
    _check_is_live(night, event.player)
    current = night.current
    out = tuple(player for player in current.out if player != event.player)
    return replace(night, current=replace(current, out=out, demoted=(*current.demoted, event.player)))


def reorder_finishers(night: Night, command: ReorderFinishers, tap: Tap) -> FinishersReordered | AlreadySo:
    if (command.round, command.order) == (night.current.id, night.current.out):
        return AlreadySo("That is the order already.")
    if (index := night.index_of(command.round)) is not None:
        places = night.rounds[index].places
        correction = CorrectRound(command.round, places, tuple(dict.fromkeys(command.order + places)))
        raise Refusal(f"Round {index + 1} is over.", Fix(f"Correct round {index + 1} to this order", correction))
    if command.round == night.current.id and command.was != night.current.out:
        since = tuple(player for player in night.current.out if player not in command.was + command.order)
        mine = Fix("Use my order", replace(command, was=night.current.out, order=command.order + since))
        raise Refusal(f"The finishers changed meanwhile, to {listed(map(night.name, night.current.out))}.", mine)
    return FinishersReordered(command.round, command.was, command.order)


def finishers_reordered(night: Night, event: FinishersReordered, entry: Entry) -> Night:
    check_is_current(night, event.round)
    if event.was != night.current.out:
        raise Refusal("Those are not the finishers that were reordered.")
    if not event.out or len(set(event.out)) < len(event.out):
        raise Refusal("Give at least one finisher, and each only once. To start again, redeal.")
    for player in event.out:
        _check_is_live(night, player)
    return _with_finishers(night, event.out, entry)


def redeal(night: Night, command: Redeal, tap: Tap) -> Redealt:
    out = night.current.out
    if command.round == night.current.id and (since := [night.name(p) for p in out if p not in command.was]):
        text = f"{listed(since)} went out meanwhile, and restarting the round would clear that."
        raise Refusal(text, Fix("Restart it anyway", replace(command, was=out)))
    return Redealt(command.round)


def redealt(night: Night, event: Redealt, entry: Entry) -> Night:
    check_is_current(night, event.round)
    staying = set(night.present) - {entrant.player for entrant in night.waiting}
    current = Current("", (), entrants=tuple(e for e in night.current.entrants if e.player in staying))
    enough = len(staying) >= MIN_PLAYERS
    put_off = tuple(entrant for entrant in night.waiting if entrant.put_off and enough)
    waiting = tuple(entrant for entrant in night.waiting if entrant not in put_off)
    night = replace(night, current=replace(current, tally=night.current.tally), waiting=waiting)
    return replace(open_round(night, entry.seq), waiting=put_off)


def choose_deal(night: Night, command: ChooseDeal, tap: Tap) -> DealChosen | AlreadySo:
    if (command.round, command.dealt) == (night.current.id, night.table.dealt):
        return AlreadySo("")
    return DealChosen(command.round, command.dealt)


def deal_chosen(night: Night, event: DealChosen, entry: Entry) -> Night:
    check_is_current(night, event.round)
    return replace(night, table=replace(night.table, dealt=event.dealt))


def pick_dealer(night: Night, command: PickDealer, tap: Tap) -> DealerPicked | AlreadySo:
    if night.table.ranked:
        raise Refusal(f"The {night.settings.ladder.asshole} deals now.")
    return AlreadySo("") if command.player == night.table.first_dealer else DealerPicked(command.player)


def dealer_picked(night: Night, event: DealerPicked, entry: Entry) -> Night:
    _check_is_live(night, event.player)
    return replace(night, table=replace(night.table, first_dealer=event.player))
