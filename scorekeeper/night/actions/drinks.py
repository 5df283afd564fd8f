"""Drinks and marks: who may give them, and who takes them as what."""

from collections.abc import Iterable

from msgspec.structs import replace

from scorekeeper.night.commands import Drink, SetDrinking
from scorekeeper.night.events import FOR_EVERYONE, Cause, Drank, DrinkingSet, Entry, Share
from scorekeeper.night.limits import MAX_DRINK_LIMIT, MAX_DRINKS
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.state import Night
from scorekeeper.night.tally import Column, Measure, Tally, plus
from scorekeeper.night.tap import Occasion
from scorekeeper.rules.deal import deck_count
from scorekeeper.rules.words import count

from .made_rules import exempt_player, rule_in_force
from .players import with_player
from .rounds import as_tapped

_COUNTED_APART: dict[Cause, Measure] = {"waterfall": "waterfalls", "chug": "chugs"}
_SEEN_BY_SEVERAL = ("plain", "pass", "social", "waterfall")
_IN_ROUND_ONE = ("plain", "pass", "three", "social", "chug")


def measure_of(cause: Cause) -> Measure:
    """What a penalty is counted as, for someone who drinks it."""
    return _COUNTED_APART.get(cause, "drinks")


def drinks_left(night: Night, player_id: str) -> int:
    """How much of the next penalty this player would drink. A chug or a waterfall uses up one of a limit."""
    player = night.player(player_id)
    if not (night.settings.drinks and player.drinking):
        return 0
    if player.limit is None:
        return MAX_DRINKS
    had = night.count("drinks", player_id) + night.count("chugs", player_id) + night.count("waterfalls", player_id)
    return max(player.limit - had, 0)


def share_of(night: Night, player: str, amount: int) -> Share:
    """How a player would take a penalty now. The screens that offer one and the entry that records it both ask here."""
    drinks = min(amount, drinks_left(night, player))
    return Share(player, drinks, amount - drinks)


def is_allowed(night: Night, cause: Cause) -> bool:
    if cause == "chug" and night.settings.cheat != "chug":
        return False
    if cause == "three" and not threes_in_play(night):
        return False
    return night.lineup.ranked or cause in _IN_ROUND_ONE


def is_dealing(night: Night, player: str) -> bool:
    return night.lineup.ranked and player in night.lineup.may_be_asshole and not night.current.begun


def clears_the_pile(night: Night) -> tuple[str, ...]:
    """Whoever may drink for a slow clear."""
    return night.lineup.may_be_asshole


def may_order(night: Night, giver: str) -> list[str]:
    """The players to whom the rules let this one give an order. Among shared places, anyone may be the higher."""
    order, shared, present = list(night.titles), night.lineup.shared, night.present
    if giver not in order:
        return []
    if is_dealing(night, giver):
        below = order
    else:
        below = order[order.index(shared[0] if giver in shared else giver) :]
    return [player for player in below if player != giver and player in present]


def waterfall_chain(night: Night, present: list[str], reverse: bool) -> list[str]:
    chain = [player for player in dict.fromkeys((*night.order, *present)) if player in present]
    return chain[::-1] if reverse else chain


def threes_in_play(night: Night) -> int:
    return 4 * deck_count(night.settings, len(night.order)) if "3" in night.settings.ranks else 0


def drink(night: Night, command: Drink, occasion: Occasion) -> Drank | Reply:
    cause = command.cause
    if not night.settings.drinks and cause != "broken-rule":
        raise Refusal("This table’s house rules give no such penalty.")
    players = list(dict.fromkeys(command.players))
    if cause in FOR_EVERYONE:
        here = night.lineup.here_before({entry.seq for entry in occasion.since})
        players = waterfall_chain(night, here, command.reverse)
    if not players:
        raise Refusal("Pick who it is for.")
    amount = _amount(night, command)
    shares = tuple(share_of(night, player, amount) for player in players)
    # A tap that arrives after its round has ended counts for that round, and was judged by the table then.
    is_late = bool(command.round) and night.index_of(command.round) is not None
    objection = "" if is_late else _objection(as_tapped(night, occasion), command, players)
    if objection and not command.anyway:
        raise Refusal(objection, Fix("Record it anyway", replace(command, anyway=True)), is_an_objection=True)
    round_id = command.round if is_late else night.current.id
    event = Drank(round_id, cause, shares, command.giver, command.rule, command.reverse, bool(objection))
    if not command.another and (other := _recorded_by_another_phone(event, occasion)):
        another = Fix("Add another", replace(command, another=True))
        return Reply("same", "Another phone just recorded that, so it counts once.", (another,), same_as=other.seq)
    return event


def _amount(night: Night, command: Drink) -> int:
    if not 1 <= command.amount <= MAX_DRINKS:
        raise Refusal(f"How many? Give a number from 1 to {MAX_DRINKS}.")
    if command.cause == "broken-rule":
        return rule_in_force(night, command.rule).made.penalty
    return 1 if command.cause in (*FOR_EVERYONE, "chug") else command.amount


def _recorded_by_another_phone(event: Drank, occasion: Occasion) -> Entry | None:
    """Each entry stands for one of this phone's taps at most: a phone that tapped twice saw it happen twice."""
    if event.cause not in _SEEN_BY_SEVERAL:
        return None
    alike = [other for other in occasion.tapped_together() if _is_the_same(other.event, event)]
    if not alike:
        return None
    tap = occasion.tap
    used = {seq for tap_id, seq in occasion.records.echoes(tap.phone).items() if tap_id != tap.id}
    return next((other for other in alike if other.seq not in used), None)


def _is_the_same(other: object, event: Drank) -> bool:
    if not isinstance(other, Drank) or other.cause not in _SEEN_BY_SEVERAL:
        return False
    if event.cause in FOR_EVERYONE or other.cause in FOR_EVERYONE:
        return other.cause == event.cause
    return _amounts(other.shares) == _amounts(event.shares)


def _amounts(shares: Iterable[Share]) -> dict[str, int]:
    return {share.player: share.drinks + share.marks for share in shares}


def _objection(night: Night, command: Drink, players: list[str]) -> str:
    """The rule that the entry is against, if any."""
    cause, titles = command.cause, night.settings.ladder
    if cause == "broken-rule":
        exempt = exempt_player(night, rule_in_force(night, command.rule))
        return f"{night.name(exempt)} is exempt from that rule." if exempt and exempt in players else ""
    if not is_allowed(night, cause):
        if cause == "chug":
            return "At this table a cheat is demoted and does not chug."
        if cause == "three":
            return "This pack has no 3s."
        return "In round 1 only passes, skips, 3s and socials cost a drink."
    if cause == "three":
        return _objection_to_threes(night, command, players)
    if cause == "order" and not set(players) <= set(may_order(night, command.giver)):
        return f"An order goes to someone below the giver. Only the {titles.asshole}, while dealing, may order anyone."
    if cause == "slow-clear" and not set(players) <= set(clears_the_pile(night)):
        return f"Only the {titles.asshole} drinks for a slow clear."
    if cause == "waterfall" and command.reverse and night.current.begun:
        return f"The {titles.asshole} may call a reverse waterfall only while dealing."
    return ""


def _objection_to_threes(night: Night, command: Drink, players: list[str]) -> str:
    if command.giver in players:
        return "A 3 is handed to another player."
    if night.current.begun:
        return "3s are handed out only until the first card is played."
    if (threes := night.current.threes + command.amount * len(players)) > threes_in_play(night):
        decks = count(deck_count(night.settings, len(night.order)), "deck")
        return f"That makes {threes} 3s this round, and there are only {threes_in_play(night)} in {decks}."
    return ""


def check_drank(night: Night, event: Drank) -> None:
    if event.rule:
        rule_in_force(night, event.rule)


def drank(night: Night, event: Drank, entry: Entry) -> Night:
    added = _tallied(night, event)
    by_cause = {Column(column.measure, event.cause): counts for column, counts in added.items()}
    tally, current = plus(night.tally, added | by_cause), night.current
    if (index := night.index_of(event.round)) is not None:
        rounds = list(night.rounds)
        rounds[index] = replace(rounds[index], tally=plus(rounds[index].tally, added))
        return replace(night, tally=tally, rounds=tuple(rounds))
    threes = current.threes
    if event.cause == "three":
        threes += sum(_amounts(event.shares).values())
    return replace(night, tally=tally, current=replace(current, tally=plus(current.tally, added), threes=threes))


_MARKS, _GIVEN = Column("marks"), Column("given")


def _tallied(night: Night, event: Drank) -> Tally:
    added: Tally = {}
    drunk, total = Column(measure_of(event.cause)), 0
    for share in event.shares:
        if player := night.players.get(share.player):  # A social stands without someone whose joining was taken back.
            total += share.drinks + share.marks
            if share.drinks:
                added.setdefault(drunk, {})[player.id] = share.drinks
            if share.marks:
                added.setdefault(_MARKS, {})[player.id] = share.marks
    if event.giver:
        added[_GIVEN] = {event.giver: total}
    return added


def set_drinking(night: Night, command: SetDrinking, occasion: Occasion) -> DrinkingSet | Reply:
    if command.limit is not None and not 0 <= command.limit <= MAX_DRINK_LIMIT:
        raise Refusal(f"A limit is from 0 to {MAX_DRINK_LIMIT}. Leave it empty for none.")
    player = night.player(command.player)
    drinking = player.drinking if command.not_drinking == command.was_not_drinking else not command.not_drinking
    is_limit_as_shown = command.was_not_drinking is not None and command.limit == command.was_limit
    limit = player.limit if is_limit_as_shown else command.limit
    if (player.drinking, player.limit) == (drinking, limit):
        return same("That is set already.")
    return DrinkingSet(player.id, drinking, limit)


def drinking_set(night: Night, event: DrinkingSet, entry: Entry) -> Night:
    return with_player(night, replace(night.players[event.player], drinking=event.drinking, limit=event.limit))
