"""The log in sentences, with today's names and titles."""

from collections.abc import Mapping

from scorekeeper.night import events as e
from scorekeeper.night.actions.drinks import COUNTED_APART
from scorekeeper.night.events import Entry
from scorekeeper.night.ledger import Ledger
from scorekeeper.rules.words import capital, count, listed, ordinal

_FOR = {
    "plain": "",
    "pass": " for a pass or a skip",
    "three": " for a 3",
    "order": "",
    "slow-clear": " for a slow clear",
    "broken-rule": " for breaking a rule",
}
_UNDO_NAMES: dict[type, str] = {
    e.FinishersReordered: "the reordering",
    e.Redealt: "the redeal",
    e.DealChosen: "the deal choice",
    e.DealerPicked: "the choice of dealer",
    e.RoundCorrected: "the correction",
    e.RoundStruck: "the change to a round",
    e.RoundInserted: "the inserted round",
    e.Reseated: "the new seats",
    e.Reranked: "the new pecking order",
    e.SettingsChanged: "the house rules change",
    e.RuleMade: "the new rule",
    e.RuleSettled: "the decision on a rule",
    e.Ruled: "the ruling",
    e.Overruled: "the overruling",
    e.Ended: "ending the night",
    e.Reopened: "reopening the night",
}


def tell(ledger: Ledger, entry: Entry, named: Mapping[int, Entry] | None = None) -> str:
    """`named` holds the entries that an undo may name, by sequence number. By default it is the recent ones."""
    event = entry.event
    told = _sentence(ledger, event, {recent.seq: recent for recent in ledger.recent} if named is None else named)
    if isinstance(event, e.MayEndRound) and event.result:
        return f"{told} {announce(ledger, event.result.places)}"
    return told


def announce(ledger: Ledger, places: tuple[str, ...]) -> str:
    titles = ledger.night.settings.ladder
    return f"{ledger.name(places[0])} is {titles.president} and {ledger.name(places[-1])} is {titles.asshole}."


def phone_name(ledger: Ledger, phone: str, who: str = "") -> str:
    return f"{ledger.name(who)}’s phone" if who else f"Phone {ledger.phones[phone]}"


def undo_name(ledger: Ledger, entry: Entry) -> str:
    """A few words for the Undo button."""
    name, drinks_on = ledger.name, ledger.night.settings.drinks
    match entry.event:
        case e.WentOut(_, player, place):
            return f"{name(player)}’s {ordinal(place)} place"
        case e.Demoted(_, player):
            return f"demoting {name(player)}"
        case e.Joined(people, returning=returning):
            return f"{'bringing back' if returning else 'adding'} {listed(name(person.id) for person in people)}"
        case e.Left(player, sitting_out):
            return f"{name(player)} {'sitting out' if sitting_out else 'leaving'}"
        case e.Renamed(player):
            return f"renaming {name(player)}"
        case e.DrinkingSet(player):
            return f"{name(player)}’s preference"
        case e.Drank(_, "social" | "waterfall" as cause):
            return f"the {cause if drinks_on else 'penalty'}"
        case e.Drank(_, cause, shares):
            what = ("chug" if cause == "chug" else "drink") if drinks_on and shares[0].drinks else "mark"
            return f"{listed(name(share.player) for share in shares)}’s {what}"
    return _UNDO_NAMES[type(entry.event)]


def _sentence(ledger: Ledger, event: e.Event, named: Mapping[int, Entry]) -> str:
    night, name = ledger.night, ledger.name

    def names(players: tuple[str, ...]) -> str:
        return listed(map(name, players))

    def round_named(round_id: str) -> str:
        return "a round" if (index := night.index_of(round_id)) is None else f"round {index + 1}"

    match event:
        case e.Started(_, people):
            return f"The night began with {listed(name(person.id) for person in people)}."
        case e.WentOut(round_id, player, place, result):
            return f"{name(player)} went out {ordinal(place)}{f', ending {round_named(round_id)}' if result else ''}."
        case e.Demoted(_, player):
            return f"{name(player)} was demoted."
        case e.FinishersReordered(_, _, out):
            return f"The finishers were reordered: {names(out)}."
        case e.Redealt():
            return "The round was redealt."
        case e.DealChosen(_, dealt):
            return f"The {night.settings.ladder.president} chose to be dealt {dealt or 'either way'}."
        case e.DealerPicked(player):
            return f"{name(player)} was picked to deal."
        case e.RoundCorrected(round_id, places):
            return f"{capital(round_named(round_id))} was corrected to {names(places)}."
        case e.RoundStruck(round_id, struck):
            return f"{capital(round_named(round_id))} {'was struck out' if struck else 'counts again'}."
        case e.RoundInserted(_, result):
            return f"A forgotten round was added: {names(result.places)}."
        case e.Joined(people, this_round, at_old_position, returning):
            where = " at their old position" * at_old_position + " for the next round" * (not this_round)
            return f"{listed(name(person.id) for person in people)} {'came back' if returning else 'joined'}{where}."
        case e.Left(player, sitting_out, demoted=demoted):
            did = "is sitting out" if sitting_out else "left"
            return f"{name(player)} {did}{', and takes the lowest place' * demoted}."
        case e.Renamed(_, was, now):
            return f"{was} is now called {now}."
        case e.Reseated(seats):
            return f"The seats were set clockwise: {names(seats)}."
        case e.Reranked(_, order):
            return f"The pecking order was set: {names(order)}."
        case e.SettingsChanged(changes):
            return " ".join(["The house rules changed.", *_changes(ledger, changes)])
        case e.DrinkingSet(player, drinking, limit):
            if not night.settings.drinks:
                return f"{name(player)} chose how to take penalties."
            if drinking and limit is not None:
                return f"{name(player)} set a limit of {count(limit, 'drink')}; after that, penalties are marks."
            return f"{name(player)} {'is drinking' if drinking else 'is not drinking, and takes marks instead'}."
        case e.Drank():
            return _penalty(ledger, event) + " Recorded against the rules." * event.against_the_rules
        case e.RuleMade(maker, text):
            return f"{name(maker)} made a rule: “{text}”."
        case e.RuleSettled(rule_id, kept):
            text = next((f"the rule “{rule.made.text}”" for rule in night.rules if rule.id == rule_id), "a rule")
            return f"The table {'kept' if kept else 'dropped'} {text}."
        case e.Ruled(text):
            return f"The referee ruled: {text}"
        case e.Overruled(_, text):
            return f"The table overruled the referee, who had said: {text}"
        case e.Ended():
            return "The night ended."
        case e.Reopened():
            return "The night was reopened."
        case e.Undone(actions):
            return f"Took back {_actions(ledger, actions, named)}."
        case e.Redone(actions):
            return f"Put back {_actions(ledger, actions, named)}."


def _actions(ledger: Ledger, actions: tuple[int, ...], named: Mapping[int, Entry]) -> str:
    first = named.get(actions[0])
    what = undo_name(ledger, first) if first else "an earlier action"
    return what + (f" and {count(len(actions) - 1, 'action')} after it" if len(actions) > 1 else "")


def _changes(ledger: Ledger, changes: dict[str, str]) -> list[str]:
    """Each change in words, less those unfit for a table that now plays without drinks or with other titles."""
    settings = ledger.night.next_settings
    unsaid = {("titles", changes.get("titles"))} - {("titles", settings.titles)}
    if not (settings.drinks and ledger.night.settings.drinks):
        unsaid.add(("cheat", "chug"))
    if not settings.drinks:
        unsaid.add(("drinks", "yes"))
    return [settings.sentence(key, value) for key, value in changes.items() if (key, value) not in unsaid]


def _penalty(ledger: Ledger, event: e.Drank) -> str:
    name, cause = ledger.name, event.cause
    if not ledger.night.settings.drinks:
        amount = count(event.shares[0].drinks + event.shares[0].marks, "mark")
        who = listed(name(share.player) for share in event.shares)
        return f"{who} took {amount}{_FOR[cause]}." if cause == "broken-rule" else f"A penalty for {who}."
    if cause in ("social", "waterfall"):
        marked = [name(share.player) for share in event.shares if share.marks]
        called = "Social! Everyone drank." if cause == "social" else f"{'Reverse w' if event.reverse else 'W'}aterfall!"
        return called + f" A mark instead for {listed(marked)}." * bool(marked)
    taken = listed(f"{name(share.player)} took {_amount(share, cause)}" for share in event.shares)
    giver = (f" on {name(event.giver)}’s order" if cause == "order" else f" from {name(event.giver)}") * bool(
        event.giver
    )
    return f"{taken}{_FOR.get(cause, ' for cheating')}{giver}."


def _amount(share: e.Share, cause: str) -> str:
    drinks = count(share.drinks, cause if cause in COUNTED_APART else "drink")
    return listed([drinks] * bool(share.drinks) + [count(share.marks, "mark")] * bool(share.marks))
