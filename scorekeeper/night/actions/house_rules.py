"""Changing the settings during a night."""

from msgspec.structs import replace

from scorekeeper.night.commands import ChangeSettings
from scorekeeper.night.events import Entry, SettingsChanged
from scorekeeper.night.replies import Reply, same
from scorekeeper.night.state import Night
from scorekeeper.night.tap import Occasion
from scorekeeper.rules.deal import hand_sizes
from scorekeeper.rules.settings import read_changes


def change_settings(night: Night, command: ChangeSettings, occasion: Occasion) -> SettingsChanged | Reply:
    asked, shown, ours = read_changes(command.changes), read_changes(command.was), night.next_settings
    typed_titles = command.own_titles.strip() not in ("", shown.get("titles"))
    if typed_titles or asked.get("titles") == "custom":
        asked["titles"] = command.own_titles
    asked = {key: value for key, value in asked.items() if shown.get(key) != value}
    if asked.get("drinks") == "no":
        asked["cheat"] = "demote"
    changes = ours.changed(asked).changes_from(ours)
    return SettingsChanged(changes) if changes else same("Those are the house rules already.")


def check_settings_changed(night: Night, event: SettingsChanged) -> None:
    night.next_settings.changed(event.changes)


def settings_changed(night: Night, event: SettingsChanged, entry: Entry) -> Night:
    settings = night.next_settings.overwritten(event.changes)
    if night.current.begun:
        return replace(night, next_settings=settings, settings=night.settings._replace(titles=settings.titles))
    after = replace(night, next_settings=settings, settings=settings)
    return replace(after, current=replace(night.current, deal_changed=True)) if deal_differs(night, after) else after


def deal_differs(before: Night, after: Night) -> bool:
    return _deal(before) != _deal(after)


def _deal(night: Night) -> object:
    """Everything about the deal that a setting can change."""
    ranked, settings = night.lineup.ranked, night.settings
    dealt_last = ranked and night.current.dealt == "last" and settings.deal == "president-chooses"
    has_dealer = not ranked and settings.first_lead == "dealer"
    return set(settings.ranks), hand_sizes(settings, max(len(night.order), 1)), night.seats, dealt_last, has_dealer
