"""The reply to a saved tap: what happened, and anything that the table should do or know because of it."""

from scorekeeper.night import events as e
from scorekeeper.night.actions.house_rules import deal_differs
from scorekeeper.night.commands import DealIn, Demote, Redo
from scorekeeper.night.events import Entry
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.replies import Fix, Reply
from scorekeeper.night.state import Night
from scorekeeper.referee.comparison import in_words, own_choices
from scorekeeper.rules import Settings
from scorekeeper.rules.words import listed

from .history import tell

REDEAL = "If the cards are dealt, redeal."
FEW_CHANGES = 4


def saved(before: Night, after: Ledger, entry: Entry) -> Reply:
    event, night = entry.event, after.night
    if isinstance(event, e.SettingsChanged):
        return Reply("saved", " ".join(_about_the_settings(before, night, event)), stored=entry.seq)
    advice, fixes = _advice(before, night, entry)
    is_worth_saying = bool(advice or fixes) or _is_a_surprise(night, event) or _changes_no_total(event)
    return Reply("saved", f"{tell(after, entry)} {advice}".strip(), tuple(fixes), is_worth_saying, entry.seq)


def saved_before(ledger: Ledger, seq: int) -> Reply:
    """For a resent tap, whose first reply may have been lost."""
    entry = next((entry for entry in ledger.recent if entry.seq == seq), None)
    return saved(ledger.night, ledger, entry) if entry else Reply("saved", stored=seq)


def _advice(before: Night, night: Night, entry: Entry) -> tuple[str, list[Fix]]:
    event = entry.event
    if isinstance(event, e.Undone):
        return "", [Fix("Put it back", Redo(entry.seq))]
    if isinstance(event, e.Redealt) and (freed := [p for p in before.current.demoted if p in night.live]):
        again = [Fix(f"Demote {night.name(player)} again", Demote(night.current.id, player)) for player in freed]
        return f"That lifts the demotion of {listed(map(night.name, freed))}.", again
    if isinstance(event, e.Joined | e.Left) and before.current.id == night.current.id:
        if night.is_short_handed:
            return "A round needs three players.", []
        if len(before.order) != len(night.order) and not night.current.begun:
            return REDEAL if night.current.deal_changed else "", []
        if isinstance(event, e.Joined) and not night.current.begun and set(night.lineup.waiting) - set(night.order):
            return "", [Fix("The cards are not dealt yet", DealIn(night.current.id))]
    return "", []


def _is_a_surprise(night: Night, event: e.Event) -> bool:
    """The tap did something other than what its button showed."""
    if isinstance(event, e.Drank):
        return any(share.marks and _has_a_limit(night, share.player) for share in event.shares)
    return isinstance(event, e.RoundCorrected) or (isinstance(event, e.WentOut) and event.ahead_of > 0)


def _changes_no_total(event: e.Event) -> bool:
    """These are counted apart from drinks, so the seats would not show that anything was recorded."""
    return isinstance(event, e.Drank) and event.cause in ("chug", "waterfall")


def _has_a_limit(night: Night, player: str) -> bool:
    person = night.players.get(player)
    return person is not None and person.drinking and person.limit is not None


def _about_the_settings(before: Night, night: Night, event: e.SettingsChanged) -> list[str]:
    said = ["The house rules changed.", *_what_changed(before.next_settings, event.changes)]
    if night.current.begun and set(event.changes) != {"titles"}:
        said.append("Somebody is already out, so that applies from the next round.")
    elif deal_differs(before, night):
        said.append(f"That changes the deal. {REDEAL}")
    return said


def _what_changed(before: Settings, changes: dict[str, str]) -> list[str]:
    """A few changes are all said. Of many, only those that replace the table's own choices are."""
    sentences = in_words(before, changes)
    if changes.get("drinks") == "no":
        if "cheat" in changes:
            sentences["cheat"] = "A cheat is now demoted."
        if any(power.does == "drink" for power in before.powers):
            sentences["powers"] = f"No card makes everyone drink now. {sentences.get('powers', '')}".strip()
    if len(sentences) <= FEW_CHANGES:
        return [*sentences.values()]
    own = [sentence for key, sentence in sentences.items() if key in own_choices(before)]
    return [*own, f"History lists all {len(sentences)} changes."]
