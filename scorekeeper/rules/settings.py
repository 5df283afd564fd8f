"""House rules as one value, and the presets, which are only values of it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from .catalogue import CATALOGUE, Values
from .errors import BadInput, RefusedSettings, UnmetNeed
from .titles import Ladder, read_ladder


class Settings(Values):
    """A value for every setting in the catalogue."""

    __slots__ = ()

    @property
    def ladder(self) -> Ladder:
        # The 87C ladder names a title after fetching beer, which a table with drinks off should not meet.
        return _ladder("classic" if self.titles == "87c" and not self.drinks else self.titles)

    def written(self) -> dict[str, str]:
        """Every setting, with its key and value as people write them."""
        return {key: setting.write(value) for (key, setting), value in zip(CATALOGUE.items(), self, strict=True)}

    def changes_from(self, other: "Settings") -> dict[str, str]:
        theirs = other.written()
        return {key: value for key, value in self.written().items() if theirs[key] != value}

    def changed(self, changes: Mapping[str, str]) -> "Settings":
        """These settings with some replaced. Raises RefusedSettings, and UnmetNeed where a further change would do."""
        return _changed(self, tuple(changes.items()))

    def overwritten(self, written: Mapping[str, str]) -> "Settings":
        """These settings with some replaced, and no check that they go together."""
        return self._replace(**dict(_read(key, value) for key, value in written.items()))

    def sentence(self, key: str, value: str | None = None) -> str:
        """One setting in plain words and this table's titles: as it stands, or as it would be with another value."""
        settings = self.overwritten({key: value}) if value else self
        return CATALOGUE[key].say(settings.written()[key], settings.ladder)


_ladder = lru_cache(256)(read_ladder)


@lru_cache(1024)
def _changed(before: Settings, changes: tuple[tuple[str, str], ...]) -> Settings:
    after = before.overwritten(dict(changes))
    written = after.written()
    for key, setting in CATALOGUE.items():
        for need in setting.needs:
            if written[key] == need.value and written[need.key] not in need.one_of:
                # The offer never takes back the change that was asked for.
                if key in after.changes_from(before):
                    raise UnmetNeed(need.why, {need.key: need.one_of[0]})
                raise UnmetNeed(need.why, {key: need.otherwise})
    return after


def _read(key: str, typed: str) -> tuple[str, Any]:
    """The field that a written key names, and its typed value."""
    key = key.strip().lower().replace("_", "-")
    if key not in CATALOGUE:
        raise RefusedSettings(f"There is no setting “{key[:40]}”. The settings are {', '.join(CATALOGUE)}.")
    return key.replace("-", "_"), CATALOGUE[key].read(key, typed)


def as_written(written: Mapping[str, str]) -> Settings:
    """Exactly these values, with no check that they go together: a stored night was played under them regardless."""
    return Settings().overwritten(written)


def is_written(setting: tuple[str, str]) -> bool:
    """Whether a key and value are exactly as `Settings.written` would give them."""
    key, value = setting
    try:
        return as_written({key: value}).written().get(key) == value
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
