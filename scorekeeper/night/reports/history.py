"""The log in sentences, with today's names and titles."""

from collections.abc import Iterable, Mapping

from scorekeeper.night import events as e
from scorekeeper.night.actions.house_rules import without_drinks
from scorekeeper.night.events import Entry
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.state import Night
from scorekeeper.rules.words import capital, count, listed, ordinal

from .penalties import tell_penalty

_UNDO_NAMES: dict[type, str] = {
    e.FinishersReordered: "the reordering",
    e.Redealt: "the redeal",
    e.DealChosen: "the deal choice",
    e.RevolutionMarked: "the revolution mark",
    e.DealerPicked: "the choice of dealer",
    e.RoundCorrected: "the correction",
    e.RoundStruck: "the change to a round",
    e.RoundInserted: "the inserted round",
    e.Reseated: "the new seats",
    e.Reranked: "the new pecking order",
    e.SettingsChanged: "the house rules change",
    e.RuleMade: "the new rule",
    e.RuleWaived: "skipping the rule",
    e.RuleSettled: "the decision on a rule",
    e.RulingShown: "the ruling",
    e.Ruled: "the ruling",
    e.Overruled: "the overruling",
    e.Ended: "ending the night",
    e.Reopened: "reopening the night",
}


def tell(ledger: Ledger, entry: Entry, named: Mapping[int, Entry] | None = None) -> str:
    """`named` holds the entry that this one refers to, by sequence number. By default, the recent ones are tried."""
    event = entry.event
    if isinstance(event, e.Undone | e.Redone | e.Overruled):
        named = {recent.seq: recent for recent in ledger.recent} if named is None else named
        earlier = named.get(refers_to(entry))
        if isinstance(event, e.Overruled):
            return _about_an_overruling(ledger, event, earlier)
        return _about_an_undo(ledger, event, earlier)
    told = _about_places(ledger, event) or _about_players(ledger, event) or _about_rules(ledger, event)
    if isinstance(event, e.MayEndRound) and event.result:
        return f"{told} {_outcome(ledger, entry.seq, event.result)}"
    return told


def refers_to(entry: Entry) -> int:
    """The earlier entry that is needed to tell this one, or 0."""
    if isinstance(entry.event, e.Undone | e.Redone):
        return entry.event.actions[0]
    return entry.event.ruling if isinstance(entry.event, e.Overruled) else 0


def ruling_in_words(ledger: Ledger, event: e.AnyRuling) -> str:
    if isinstance(event, e.Ruled):
        return event.text
    return event.facts.sentence(ledger.name, ledger.night.settings.ladder)


def ruling_query(event: e.AnyRuling) -> str:
    """What to ask the referee, to see the ruling again."""
    return event.question if isinstance(event, e.Ruled) else event.facts.query


def announce(ledger: Ledger, order: tuple[str, ...]) -> str:
    """The holders of the top and bottom titles. Either is empty where that place is shared."""
    titles, top, bottom = ledger.night.settings.ladder, order[0], order[-1]
    if top and bottom:
        return f"{ledger.name(top)} is {titles.president} and {ledger.name(bottom)} is {titles.asshole}."
    if top:
        return f"{ledger.name(top)} is {titles.president}, and the table picks its {titles.asshole}."
    if bottom:
        return f"{ledger.name(bottom)} is {titles.asshole}, and the table picks its {titles.president}."
    return f"The table picks its {titles.president} and its {titles.asshole}."


def announce_after(ledger: Ledger, order: tuple[str, ...], places: tuple[str, ...]) -> str:
    """The titles, and who won or came last where an arrival or a departure gave the title to someone else."""
    said = [announce(ledger, order)] if order else []
    if order[:1] != places[:1]:
        said.append(f"{ledger.name(places[0])} won.")
    if order[-1:] != places[-1:]:
        said.append(f"{ledger.name(places[-1])} came last.")
    return " ".join(said)


def _outcome(ledger: Ledger, seq: int, result: e.Result) -> str:
    finished = next((played for played in reversed(ledger.night.rounds) if played.ended_by == seq), None)
    return announce_after(ledger, finished.titled_after if finished else (), result.places)


def phone_name(ledger: Ledger, phone: str, who: str = "") -> str:
    return f"{ledger.name(who)}’s phone" if who else f"Phone {ledger.phones[phone]}"


def _has_been_moved(night: Night, event: e.WentOut) -> bool:
    """By a correction, or by a late tap that went ahead."""
    index = night.index_of(event.round)
    order = night.current.out if index is None else night.rounds[index].places
    return order[event.place - 1 : event.place] != (event.player,)


def undo_name(ledger: Ledger, entry: Entry) -> str:
    """A few words for the Undo button."""
    name, drinks_on = ledger.name, ledger.night.settings.drinks
    match entry.event:
        case e.WentOut(_, player) as event if ledger.stands(entry) and _has_been_moved(ledger.night, event):
            return f"{name(player)} going out"
        case e.WentOut(_, player, place):
            return f"{name(player)}’s {ordinal(place)} place"
        case e.CameLast(_, player):
            return f"{name(player)}’s last place"
        case e.Demoted(_, player):
            return f"demoting {name(player)}"
        case e.Joined(people, returning=True):
            return f"bringing back {_names(ledger, (person.id for person in people))}"
        case e.Joined(people):
            return f"adding {_names(ledger, (person.id for person in people))}"
        case e.DealtIn(_, players):
            return f"dealing in {_names(ledger, players)}"
        case e.Left(player, sitting_out=True):
            return f"{name(player)} sitting out"
        case e.Left(player):
            return f"{name(player)} leaving"
        case e.Renamed(player):
            return f"renaming {name(player)}"
        case e.DrinkingSet(player):
            return f"{name(player)}’s preference"
        case e.Drank(_, "social" | "waterfall" as cause):
            return f"the {cause}" if drinks_on else "the penalty"
        case e.Drank(_, cause, shares):
            who = _names(ledger, (share.player for share in shares))
            if not (drinks_on and shares[0].drinks):
                return f"{who}’s mark"
            return f"{who}’s chug" if cause == "chug" else f"{who}’s drink"
    return _UNDO_NAMES[type(entry.event)]


def _names(ledger: Ledger, players: Iterable[str]) -> str:
    return listed(map(ledger.name, players))


def _round(ledger: Ledger, round_id: str) -> str:
    index = ledger.night.index_of(round_id)
    return "a round" if index is None else f"round {index + 1}"


def _finish(ledger: Ledger, places: tuple[str, ...], shared: tuple[str, ...]) -> str:
    if shared:
        known = _names(ledger, (player for player in places if player not in shared))
        return f"{known}, with {_names(ledger, shared)} sharing the other places"
    return _names(ledger, places)


def _about_places(ledger: Ledger, event: e.Event) -> str:
    name = ledger.name
    match event:
        case e.WentOut(_, player, place, None, ahead_of) if ahead_of:
            return f"{name(player)} went out {ordinal(place)}. That tap arrived late, so later finishers moved down."
        case e.WentOut(_, player, place, None):
            return f"{name(player)} went out {ordinal(place)}."
        case e.WentOut(round_id, player, place):
            return f"{name(player)} went out {ordinal(place)}, ending {_round(ledger, round_id)}."
        case e.CameLast(result=e.Result(shared=shared)) if shared:
            return f"{_was_last(ledger, event)} {_names(ledger, shared)} share the places in between."
        case e.CameLast():
            return _was_last(ledger, event)
        case e.Demoted(_, player):
            return f"{name(player)} was demoted."
        case e.FinishersReordered(_, was, ()):
            return f"Not out after all: {_names(ledger, was)}."
        case e.FinishersReordered(_, _, out):
            return f"The finishers were reordered: {_names(ledger, out)}."
        case e.Redealt():
            return "The round was redealt."
        case e.DealChosen(_, dealt):
            return f"The {ledger.night.settings.ladder.president} chose to be dealt {dealt or 'either way'}."
        case e.RevolutionMarked(_, True):
            return "Revolution! The order of the ranks is turned over."
        case e.RevolutionMarked():
            return "The revolution is over, and the ranks are in their usual order."
        case e.DealerPicked(player):
            return f"{name(player)} was picked to deal."
        case e.RoundCorrected(round_id, places, _, shared):
            return f"{capital(_round(ledger, round_id))} was corrected to {_finish(ledger, places, shared)}."
        case e.RoundStruck(round_id, True):
            return f"{capital(_round(ledger, round_id))} was struck out."
        case e.RoundStruck(round_id):
            return f"{capital(_round(ledger, round_id))} counts again."
        case e.RoundInserted(_, result):
            return f"A forgotten round was added: {_finish(ledger, result.places, result.shared)}."
    return ""


def _was_last(ledger: Ledger, event: e.CameLast) -> str:
    """Somebody who left or was demoted is lower still."""
    if event.result and event.result.places[-1] != event.player:
        return f"{ledger.name(event.player)} was left holding cards."
    return f"{ledger.name(event.player)} was last."


def _about_players(ledger: Ledger, event: e.Event) -> str:
    name = ledger.name
    match event:
        case e.Started(_, people, pecking_order=order) if order:
            everyone = dict.fromkeys([*order, *(person.id for person in people)])
            return f"The night began with the pecking order carried over: {_names(ledger, everyone)}."
        case e.Started(_, people):
            return f"The night began with {_names(ledger, (person.id for person in people))}."
        case e.Joined():
            return _arrival(_names(ledger, (person.id for person in event.people)), event)
        case e.DealtIn(_, players):
            return f"The table dealt in {_names(ledger, players)} for this round."
        case e.Left(player, True, demoted=True):
            return f"{name(player)} is sitting out, and takes the lowest place."
        case e.Left(player, True):
            return f"{name(player)} is sitting out."
        case e.Left(player, demoted=True):
            return f"{name(player)} left, and takes the lowest place."
        case e.Left(player):
            return f"{name(player)} left."
        case e.Renamed(_, was, now):
            return f"{was} is now called {now}."
        case e.Reseated(seats):
            return f"The seats were set clockwise: {_names(ledger, seats)}."
        case e.Reranked(_, order):
            return f"The pecking order was set: {_names(ledger, order)}."
        case e.DrinkingSet():
            return _preference(ledger, event)
        case e.Drank():
            return tell_penalty(ledger.night, event, name)
    return ""


def _arrival(who: str, event: e.Joined) -> str:
    if event.at_old_position and event.this_round:
        return f"{who} came back at their old position."
    if event.at_old_position:
        return f"{who} came back at their old position for the next round."
    if event.returning:
        return f"{who} came back." if event.this_round else f"{who} came back for the next round."
    return f"{who} joined." if event.this_round else f"{who} joined for the next round."


def _preference(ledger: Ledger, event: e.DrinkingSet) -> str:
    name = ledger.name(event.player)
    if not ledger.night.settings.drinks:
        return f"{name} chose how to take penalties."
    if not event.drinking:
        return f"{name} is not drinking, and takes marks instead."
    if event.limit is None:
        return f"{name} is drinking."
    return f"{name} set a limit of {count(event.limit, 'drink')}; after that, penalties are marks."


def _about_rules(ledger: Ledger, event: e.Event) -> str:
    match event:
        case e.SettingsChanged(changes):
            return " ".join(["The house rules changed.", *_changes(ledger, changes)])
        case e.RuleMade(maker, text):
            return f"{ledger.name(maker)} made a rule: “{text}”."
        case e.RuleWaived(maker, _, wins):
            return f"{ledger.name(maker)} skipped the rule for {wins} wins in a row."
        case e.RuleSettled(rule_id, kept):
            rules = (f"the rule “{rule.made.text}”" for rule in ledger.night.rules if rule.id == rule_id)
            rule = next(rules, "a rule")
            return f"The table kept {rule}." if kept else f"The table dropped {rule}."
        case e.RulingShown() | e.Ruled():
            return f"The referee ruled: {ruling_in_words(ledger, event)}"
        case e.Ended():
            return "The night ended."
        case e.Reopened():
            return "The night was reopened."
    return ""


def _about_an_overruling(ledger: Ledger, event: e.Overruled, ruling: Entry | None) -> str:
    said = ruling_in_words(ledger, ruling.event) if ruling and isinstance(ruling.event, e.AnyRuling) else event.text
    return f"The table overruled the referee, who had said: {said}" if said else "The table overruled the referee."


def _about_an_undo(ledger: Ledger, event: e.Undone | e.Redone, first: Entry | None) -> str:
    others = len(event.actions) - 1
    what = undo_name(ledger, first) if first else "an earlier action"
    if others:
        what = f"{what} and {count(others, 'action')} after it"
    return f"Took back {what}." if isinstance(event, e.Undone) else f"Put back {what}."


def _changes(ledger: Ledger, changes: dict[str, str]) -> list[str]:
    """Each change in words, less those unfit for a table that now plays without drinks or with other titles."""
    settings = ledger.night.next_settings
    unsaid = {("titles", changes.get("titles"))} - {("titles", settings.written()["titles"])}
    if not (settings.drinks and ledger.night.settings.drinks):
        unsaid.add(("cheat", "chug"))
    if not settings.drinks:
        unsaid.add(("drinks", "yes"))
        if "powers" in changes:
            changes = changes | {"powers": without_drinks(settings.overwritten(changes))["powers"]}
    return [settings.sentence(key, value) for key, value in changes.items() if (key, value) not in unsaid]
