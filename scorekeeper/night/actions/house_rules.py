"""Changing the settings during a night, and inventing rules."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from scorekeeper.night.commands import ChangeSettings, Command, DropRule, InventRule
from scorekeeper.night.events import Entry, SettingsChanged
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.state import Night
from scorekeeper.night.tap import Occasion
from scorekeeper.referee.comparison import in_words, taking_up
from scorekeeper.rules import RefusedSettings, Settings, house_rules
from scorekeeper.rules.cards import JOKER, RANKS
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.deal import hand_sizes
from scorekeeper.rules.errors import UnmetNeed
from scorekeeper.rules.names import tidy
from scorekeeper.rules.powers import POWERS, Power, write_powers
from scorekeeper.rules.settings import read_changes, write_changes
from scorekeeper.rules.table_rules import TableRule, write_table_rules

Changes = Mapping[str, str]
OUT_OF_DATE = "That is not a house rule that this app knows. Reload the page."


def change_settings(night: Night, command: ChangeSettings, occasion: Occasion) -> SettingsChanged | Reply:
    ours = night.next_settings
    asked = taking_up(house_rules(command.preset), ours) if command.preset else _asked(command)
    if asked.get("drinks") == "no":
        asked |= without_drinks(ours.overwritten(asked))
    return _change(ours, asked, lambda offer: ChangeSettings(write_changes({**asked, **offer})))


def _asked(command: ChangeSettings) -> dict[str, str]:
    """What the form changed. Writing in a setting's own box chooses that, whichever choice is ticked."""
    asked, shown = read_changes(command.changes), read_changes(command.was)
    for key, own in read_changes(command.own).items():
        if own.strip() not in ("", shown.get(key)) or asked.get(key) == "custom":
            asked[key] = own.strip()
    return {key: _as_written(key, value) for key, value in asked.items() if shown.get(key) != value}


def _as_written(key: str, typed: str) -> str:
    """A refusal names the setting by its question, since people at a table never see its key."""
    if (setting := CATALOGUE.get(key)) is None:
        raise Refusal(OUT_OF_DATE)
    try:
        return setting.write(setting.read("That", typed))
    except RefusedSettings as error:
        raise Refusal(f"{setting.question} {error}") from error


def without_drinks(settings: Settings) -> dict[str, str]:
    return {"cheat": "demote", "powers": write_powers(power for power in settings.powers if power.does != "drink")}


def invent_rule(night: Night, command: InventRule, occasion: Occasion) -> SettingsChanged | Reply:
    ours, rank, words = night.next_settings, command.rank, tidy(command.words)
    if rank not in ("", JOKER, *RANKS) or command.power not in ("", *POWERS):
        raise Refusal(OUT_OF_DATE)
    if not command.power and not words:
        raise Refusal("Pick what the card does, or write the rule in words.")
    asked = _asked(ChangeSettings(command.along_with))
    if command.power:
        if not rank:
            raise Refusal("Pick the card that has this power.")
        if rank == JOKER:
            raise Refusal("A joker cannot have a power. Write what it does in words.")
        asked["powers"] = write_powers([*ours.powers, Power(rank, command.power)])
    if words:
        asked["table-rules"] = write_table_rules([*ours.table_rules, TableRule(rank or None, words)])
    return _change(ours, asked, lambda offer: replace(command, along_with=(*command.along_with, *write_changes(offer))))


def not_yet_kept(night: Night) -> list[str]:
    """The made rules in force that would end with the night, since they are not also table rules."""
    kept = {str(rule) for rule in night.next_settings.table_rules}
    return [text for text in dict.fromkeys(rule.made.text for rule in night.rules_in_force) if text not in kept]


def keeping(settings: Settings, made: Iterable[str]) -> Settings:
    """These settings with some made rules as table rules in words. Raises BadInput."""
    rules = [*settings.table_rules, *(TableRule(None, tidy(text)) for text in made)]
    return settings.overwritten({"table-rules": write_table_rules(rules)})


def drop_rule(night: Night, command: DropRule, occasion: Occasion) -> SettingsChanged | Reply:
    ours = night.next_settings
    left = ours._replace(
        powers=tuple(power for power in ours.powers if str(power) != command.rule),
        table_rules=tuple(rule for rule in ours.table_rules if str(rule) != command.rule),
    )
    changes = left.changes_from(ours)
    return SettingsChanged(changes) if changes else same("That rule has been removed already.")


def _change(ours: Settings, asked: Changes, with_offer: Callable[[Changes], Command]) -> SettingsChanged | Reply:
    """`with_offer` gives the command that makes what was asked for together with whatever else it needs."""
    try:
        changes = ours.changed(asked).changes_from(ours)
    except UnmetNeed as need:
        if not need.offer:
            raise Refusal(f"{need.why} Change one of those back.") from need
        also = " ".join(in_words(ours.overwritten(asked), need.offer).values())
        fix = Fix("Change both" if len(need.offer) == 1 else "Change them all", with_offer(need.offer))
        raise Refusal(f"{need.why} So this would change too: {also}", fix) from need
    return SettingsChanged(changes) if changes else same("Those are the house rules already.")


def check_settings_changed(night: Night, event: SettingsChanged) -> None:
    try:
        night.next_settings.changed(event.changes)
    except UnmetNeed as need:
        raise Refusal(need.why) from need


def settings_changed(night: Night, event: SettingsChanged, entry: Entry) -> Night:
    settings = night.next_settings.overwritten(event.changes)
    if night.current.begun:
        return replace(night, next_settings=settings, settings=night.settings._replace(titles=settings.titles))
    current = replace(night.current, revolution=night.current.revolution and settings.revolution)
    after = replace(night, next_settings=settings, settings=settings, current=current)
    return replace(after, current=replace(current, deal_changed=True)) if deal_differs(night, after) else after


def deal_differs(before: Night, after: Night) -> bool:
    return _deal(before) != _deal(after)


def _deal(night: Night) -> object:
    """Everything about the deal that a setting can change."""
    ranked, settings = night.lineup.ranked, night.settings
    dealt_last = ranked and night.current.dealt == "last" and settings.deal == "president-chooses"
    has_dealer = not ranked and settings.first_lead == "dealer"
    return set(settings.ranks), hand_sizes(settings, max(len(night.order), 1)), night.seats, dealt_last, has_dealer
