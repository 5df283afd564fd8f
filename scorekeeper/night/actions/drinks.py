"""Drinks and marks: who may give them, who takes them as what, and the tally."""

from msgspec.structs import replace

from scorekeeper.night.commands import Drink, SetDrinking
from scorekeeper.night.events import Cause, Drank, DrinkingSet, Entry, Share
from scorekeeper.night.limits import MAX_DRINK_LIMIT, MAX_DRINKS
from scorekeeper.night.replies import AlreadySo, Fix, Refusal
from scorekeeper.night.state import Night, Tally
from scorekeeper.night.tap import SAME_EVENT_MS, Tap
from scorekeeper.rules.deal import deck_count
from scorekeeper.rules.words import count

from .made_rules import exempt_player, rule_in_force
from .players import with_player

CAUSES: dict[Cause, str] = {
    "plain": "No cause",
    "pass": "Pass or skip",
    "three": "3s",
    "social": "Social",
    "order": "Order",
    "slow-clear": "Slow clear",
    "broken-rule": "Broken rule",
    "waterfall": "Waterfall",
    "chug": "Chug",
}
MEASURES = {"drinks": "drink", "marks": "mark", "chugs": "chug", "waterfalls": "waterfall"}  # And one of each.
COUNTED_APART = {"waterfall": "waterfalls", "chug": "chugs"}
_EVERYONE = ("social", "waterfall")
_SEEN_BY_SEVERAL = ("plain", "pass", "social", "waterfall")
_IN_ROUND_ONE = ("plain", "pass", "three", "social", "chug")


def drinks_left(night: Night, player_id: str) -> int:
    """How much of the next penalty this player would take as drinks. The rest is marks."""
    player = night.player(player_id)
    if not (night.settings.drinks and player.drinking):
        return 0
    return MAX_DRINKS if player.limit is None else max(player.limit - night.count("drinks", player_id), 0)


def is_allowed(night: Night, cause: Cause) -> bool:
    if cause == "chug" and night.settings.cheat != "chug":
        return False
    return night.table.ranked or cause in _IN_ROUND_ONE


def may_order(night: Night, giver: str) -> list[str]:
    """The players to whom the rules let this one give an order."""
    order = list(night.titles)
    if giver not in order:
        return []
    dealing = giver == order[-1] and not night.current.begun
    return [p for p in (order[:-1] if dealing else order[order.index(giver) + 1 :]) if p in night.present]


def waterfall_chain(night: Night, present: list[str], reverse: bool) -> list[str]:
    chain = [player for player in dict.fromkeys((*night.table.order, *present)) if player in present]
    return chain[::-1] if reverse else chain


def threes_in_play(night: Night) -> int:
    return 4 * deck_count(night.settings, len(night.table.order))


def drink(night: Night, command: Drink, tap: Tap) -> Drank | AlreadySo:
    cause = command.cause
    if not night.settings.drinks and cause != "broken-rule":
        raise Refusal("This table’s house rules give no such penalty.")
    # A tap that arrives after its round has ended counts for that round, and was judged by the table then.
    index = None if command.round in ("", night.current.id) else night.index_of(command.round)
    players = list(dict.fromkeys(command.players))
    if cause in _EVERYONE:
        players = waterfall_chain(night, night.present_at(tap.at), command.reverse)
    if not players:
        raise Refusal("Pick who it is for.")
    if not 1 <= command.amount <= MAX_DRINKS:
        raise Refusal(f"One entry holds from 1 to {MAX_DRINKS}.")
    amount = 1 if cause in (*_EVERYONE, "chug") else command.amount
    if cause == "broken-rule":
        amount = rule_in_force(night, command.rule).made.penalty
    taken = [min(amount, drinks_left(night, player)) for player in players]
    shares = tuple(Share(player, drinks, amount - drinks) for player, drinks in zip(players, taken, strict=True))
    objection = _objection(night, command, players) if index is None else ""
    if objection and not command.anyway:
        raise Refusal(objection, Fix("Record it anyway", replace(command, anyway=True)))
    round_id = night.current.id if index is None else command.round
    event = Drank(round_id, cause, shares, command.giver, command.rule, command.reverse, bool(objection))
    if cause in _SEEN_BY_SEVERAL and not command.another:
        for other in tap.drinks_between(tap.at - SAME_EVENT_MS, tap.at + SAME_EVENT_MS):
            if isinstance(other.event, Drank) and _what(other.event) == _what(event):
                again = Fix("Add another", replace(command, another=True))
                return AlreadySo("Another phone just recorded that, so it counts once.", (again,), other.seq)
    return event


def _what(event: Drank) -> object:
    if event.cause in _EVERYONE or event.cause not in _SEEN_BY_SEVERAL:
        return event.cause
    return {share.player: share.drinks + share.marks for share in event.shares}


def _objection(night: Night, command: Drink, players: list[str]) -> str:
    """The rule that the entry is against, if any."""
    cause, titles, order = command.cause, night.settings.ladder, night.table.order
    if cause == "broken-rule":
        exempt = exempt_player(night, rule_in_force(night, command.rule))
        return f"{night.name(exempt)} is exempt from that rule." if exempt and exempt in players else ""
    if not is_allowed(night, cause):
        if cause == "chug":
            return "At this table a cheat is demoted and does not chug."
        return "In round 1 only passes, skips, 3s and socials cost a drink."
    if cause == "three":
        if command.giver in players:
            return "A 3 is handed to another player."
        if night.current.begun:
            return "3s are handed out only until the first card is played."
        if (threes := night.current.threes + command.amount * len(players)) > threes_in_play(night):
            decks = count(deck_count(night.settings, len(order)), "deck")
            return f"That makes {threes} 3s this round, and there are only {threes_in_play(night)} in {decks}."
    if cause == "order" and not set(players) <= set(may_order(night, command.giver)):
        return f"An order goes to someone below the giver. Only the {titles.asshole}, while dealing, may order anyone."
    if cause == "slow-clear" and tuple(players) != order[-1:]:
        return f"Only the {titles.asshole} drinks for a slow clear."
    if cause == "waterfall" and command.reverse and night.current.begun:
        return f"The {titles.asshole} may call a reverse waterfall only while dealing."
    return ""


def drank(night: Night, event: Drank, entry: Entry) -> Night:
    # A social stands without a player whose joining was taken back. Their own drinks do not.
    shares = [s for s in event.shares if s.player in night.players] if event.cause in _EVERYONE else event.shares
    taken = COUNTED_APART.get(event.cause, "drinks")
    added: Tally = {}
    for share in shares:
        player = night.player(share.player).id
        for measure, amount in ((taken, share.drinks), ("marks", share.marks)):
            if amount:
                added.setdefault(measure, {})[player] = amount
    total = sum(share.drinks + share.marks for share in shares)
    if event.giver:
        added["given"] = {night.player(event.giver).id: total}
    if event.rule:
        rule_in_force(night, event.rule)
    tally = _plus(night.tally, added | {f"{measure}:{event.cause}": counts for measure, counts in added.items()})
    current = night.current
    if event.round != current.id and (index := night.index_of(event.round)) is not None:
        rounds = list(night.rounds)
        rounds[index] = replace(rounds[index], tally=_plus(rounds[index].tally, added))
        return replace(night, tally=tally, rounds=tuple(rounds))
    threes = current.threes + (total if event.cause == "three" else 0)
    return replace(night, tally=tally, current=replace(current, tally=_plus(current.tally, added), threes=threes))


def _plus(tally: Tally, added: Tally) -> Tally:
    tally = dict(tally)
    for measure, amounts in added.items():
        tally[measure] = counts = dict(tally.get(measure, ()))
        for player, amount in amounts.items():
            counts[player] = counts.get(player, 0) + amount
    return tally


def set_drinking(night: Night, command: SetDrinking, tap: Tap) -> DrinkingSet | AlreadySo:
    if command.limit is not None and not 0 <= command.limit <= MAX_DRINK_LIMIT:
        raise Refusal(f"A limit is from 0 to {MAX_DRINK_LIMIT}. Leave it empty for none.")
    player = night.player(command.player)
    drinking = player.drinking if command.not_drinking == command.was_not_drinking else not command.not_drinking
    is_limit_as_shown = command.was_not_drinking is not None and command.limit == command.was_limit
    limit = player.limit if is_limit_as_shown else command.limit
    if (player.drinking, player.limit) == (drinking, limit):
        return AlreadySo("That is set already.")
    return DrinkingSet(player.id, drinking, limit)


def drinking_set(night: Night, event: DrinkingSet, entry: Entry) -> Night:
    return with_player(night, replace(night.player(event.player), drinking=event.drinking, limit=event.limit))
