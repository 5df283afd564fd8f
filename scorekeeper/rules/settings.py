"""House rules as one value, and the presets, which are only values of it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from .catalogue import CATALOGUE
from .errors import BadInput, RefusedSettings
from .titles import THEMES, Ladder, read_ladder


class Settings(NamedTuple):
    """The defaults are the `standard` preset. A stored night that lacks a setting gets its default."""

    sets: str = "same"
    equal: bool = False
    skip: str = "none"
    twos: str = "high"
    twos_out_of_turn: bool = False
    jokers: str = "none"
    social: bool = False
    complete_four: bool = False
    pass_locks_out: bool = False
    finish_on_two: str = "fine"
    give_twos: bool = False
    first_lead: str = "3c"
    lead: str = "president"
    deal: str = "clockwise"
    decks: str = "small-hands"
    swap: str = "one"
    vice_swap: str = "none"
    give_back: str = "any"
    protect_sets: bool = False
    swap_face_up: bool = False
    cheat: str = "demote"
    streak_rule: str = "none"
    drinks: bool = False
    points: str = "2-1-0"
    seats: str = "move"
    titles: str = "clean"

    @property
    def ladder(self) -> Ladder:
        # The 87C ladder names a title after fetching beer, which a table with drinks off should not meet.
        return _ladder("classic" if self.titles == "87c" and not self.drinks else self.titles)

    def written(self) -> dict[str, str]:
        """Every setting, with its key and value as people write them."""
        return {key: _WRITTEN.get(value, str(value)) for key, value in zip(_KEYS, self, strict=True)}

    def changes_from(self, other: "Settings") -> dict[str, str]:
        theirs = other.written()
        return {key: value for key, value in self.written().items() if theirs[key] != value}

    def changed(self, changes: Mapping[str, str]) -> "Settings":
        """These settings with some replaced. Raises RefusedSettings."""
        return _changed(self, tuple(changes.items()))

    def sentence(self, key: str, value: str | None = None) -> str:
        """One setting in plain words and this table's titles: as it stands, or as it would be with another value."""
        value = value or self.written()[key]
        if key == "titles":
            return f"The titles are {', '.join(self.changed({key: value}).ladder.titles)}."
        return self.ladder.fill(CATALOGUE[key].sentences[value])


_KEYS = tuple(field.replace("_", "-") for field in Settings._fields)
_WRITTEN: dict[object, str] = {True: "yes", False: "no"}
_READ = {"yes": True, "no": False}
_ladder = lru_cache(256)(read_ladder)


@lru_cache(1024)
def _changed(settings: Settings, changes: tuple[tuple[str, str], ...]) -> Settings:
    settings = settings._replace(**dict(_read(key, value) for key, value in changes))
    if settings.jokers == "high" and settings.twos != "high":
        raise RefusedSettings("Jokers can rank above the 2 (jokers=high) only where 2s are just high (twos=high).")
    if settings.twos_out_of_turn and settings.twos == "high":
        raise RefusedSettings("2s that are just high (twos=high) cannot come out of turn (twos-out-of-turn=yes).")
    if settings.complete_four and not settings.social:
        raise RefusedSettings("Jumping in to complete four (complete-four=yes) needs socials (social=yes).")
    if settings.cheat == "chug" and not settings.drinks:
        raise RefusedSettings("A cheat can chug (cheat=chug) only with drinks on (drinks=yes).")
    return settings


def _read(key: str, typed: str) -> tuple[str, Any]:
    key, value = key.strip().lower().replace("_", "-"), typed.strip().lower()
    if key not in CATALOGUE:
        raise RefusedSettings(f"There is no setting “{key[:40]}”. The settings are {', '.join(CATALOGUE)}.")
    if key == "titles" and value not in THEMES:
        return key, ", ".join(read_ladder(typed).titles)
    if value not in (allowed := CATALOGUE[key].sentences):
        raise RefusedSettings(f"{key} cannot be “{typed[:40]}”. It can be {', '.join(allowed)}.")
    return key.replace("-", "_"), _READ.get(value, value)


def as_written(written: Mapping[str, str]) -> Settings:
    """Exactly these values, with no check that they go together: a stored night was played under them regardless."""
    return Settings()._replace(**dict(_read(key, value) for key, value in written.items()))


def is_written(setting: tuple[str, str]) -> bool:
    """Whether a key and value are exactly as `Settings.written` would give them."""
    try:
        return Settings()._replace(**dict([_read(*setting)])).written().get(setting[0]) == setting[1]
    except BadInput:
        return False


PRESET_NAMES = {"classic": "Classic Scum", "87c": "87C Style", "standard": "President"}
PRESETS = {
    "classic": Settings(
        sets="bigger-not-lower",
        equal=True,
        skip="per-card",
        twos="clear",
        first_lead="dealer",
        swap="two",
        vice_swap="5",
        give_back="lowest",
        swap_face_up=True,
        points="places",
        titles="classic",
    ),
    "87c": Settings(
        sets="bigger-wins",
        equal=True,
        skip="one",
        twos="clear",
        social=True,
        give_twos=True,
        first_lead="4c",
        deal="president-chooses",
        decks="per-five",
        swap="two-from-six",
        vice_swap="6",
        protect_sets=True,
        cheat="chug",
        streak_rule="3",
        drinks=True,
        points="places",
        titles="87c",
    ),
    "standard": Settings(),
}


def house_rules(preset: str, changes: Iterable[str] = ()) -> Settings:
    """A preset with changes written as `KEY=VALUE`. Raises RefusedSettings."""
    if (settings := PRESETS.get(preset.strip().lower())) is None:
        raise RefusedSettings(f"There is no preset “{preset[:40]}”. The presets are {', '.join(PRESETS)}.")
    return settings.changed(read_changes(changes))


def read_changes(changes: Iterable[str]) -> dict[str, str]:
    pairs = [change.partition("=") for change in changes]
    for key, equals, _ in pairs:
        if not equals:
            raise RefusedSettings(f"Write “{key[:40]}” as KEY=VALUE, such as jokers=wild.")
    return {key: value for key, _, value in pairs}


def write_changes(changes: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(f"{key}={value}" for key, value in changes.items())


@lru_cache(256)
def nearest_preset(settings: Settings) -> str:
    return min(PRESETS, key=lambda preset: len(settings.changes_from(PRESETS[preset])))
