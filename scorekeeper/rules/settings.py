"""House rules as one value, and the presets, which are only values of it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from .cards import Card
from .catalogue import CATALOGUE, Values
from .declarations import Finish, first_card
from .errors import BadInput, RefusedSettings, UnmetNeed
from .needs import unmet_needs
from .powers import read_powers
from .titles import Ladder, read_ladder


class Settings(Values):
    """A value for every setting in the catalogue."""

    __slots__ = ()

    @property
    def ladder(self) -> Ladder:
        # The 87C ladder names a title after fetching beer, which a table with drinks off should not meet.
        return _ladder("classic" if self.titles == "87c" and not self.drinks else self.titles)

    @property
    def first_card(self) -> Card | None:
        """The card whose holder leads round 1, unless the dealer does."""
        return first_card(self.first_lead)

    def written(self) -> dict[str, str]:
        """Every setting, with its key and value as people write them."""
        return dict(_written(self))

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
        return CATALOGUE[key].say(getattr(settings, key.replace("-", "_")), settings.ladder)


_ladder = lru_cache(256)(read_ladder)


@lru_cache(256)  # One verdict compares its settings with every preset's.
def _written(settings: Settings) -> dict[str, str]:
    return {key: setting.write(value) for (key, setting), value in zip(CATALOGUE.items(), settings, strict=True)}


@lru_cache(1024)
def _changed(before: Settings, changes: tuple[tuple[str, str], ...]) -> Settings:
    after = before.overwritten(dict(changes))
    if need := next(unmet_needs(after), None):
        ways_out = dict([need.met_by, need.dropped_by])
        clash = " and ".join(write_changes({key: after.written()[key] for key in ways_out}))
        in_keys = f"In place of {clash}, set {' or '.join(write_changes(ways_out))}."
        raise UnmetNeed(need.why, in_keys, _offer(after, asked=after.changes_from(before)))
    return after


def _offer(refused: Settings, asked: Mapping[str, str]) -> dict[str, str]:
    """The fewest further changes that meet every need, and take back nothing that was asked for."""
    tried = [refused]
    for settings in tried:  # It grows as it is read, so the nearest settings are tried first.
        if (need := next(unmet_needs(settings), None)) is None:
            return settings.changes_from(refused)
        for key, value in (need.met_by, need.dropped_by):
            if key not in asked and (further := settings.overwritten({key: value})) not in tried:
                tried.append(further)
    return {}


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


PRESET_NAMES = {
    "classic": "Classic Scum",
    "87c": "87C Style",
    "standard": "President",
    "college": "College Asshole",
    "daifugo": "Daifugō",
    "tycoon": "Tycoon",
    "french": "Trou du cul",
    "german": "Arschloch",
}
FIRST_PRESETS = ("classic", "87c", "standard")  # The others are one tap further.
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
    "college": Settings(
        equal=True,
        skip="one",
        twos="clear",
        social=True,
        complete_four=True,
        powers=read_powers("4:see-through,4:drink"),
        first_lead="dealer",
        swap="two",
        vice_swap="5",
        give_back="lowest",
        drinks=True,
        streak_rule="3",
        points="places",
        titles="classic",
    ),
    "daifugo": Settings(
        jokers="wild-high",
        powers=read_powers("8:clear"),
        sequences=True,
        revolution=True,
        suit_lock=True,
        spade_three=True,
        foul_finish=True,
        fall=True,
        pass_locks_out=True,
        first_lead="3d",
        lead="asshole",
        hands="equal",
        swap="two",
        vice_swap="4",
        seats="stay",
        points=(6, 4, 2, 0),
        titles="daifugo",
    ),
    "tycoon": Settings(
        jokers="wild-high",
        powers=read_powers("8:clear"),
        revolution=True,
        spade_three=True,
        fall=True,
        first_lead="3d",
        lead="asshole",
        swap="two",
        vice_swap="4",
        seats="stay",
        points=(30, 20, 10, 0),
        finish=Finish(3, "rounds"),
        titles="tycoon",
    ),
    "french": Settings(
        equal=True,
        skip="one",
        powers=read_powers("2:clear"),
        social=True,
        finish_on_two="last",
        first_lead="qh",
        lead="asshole",
        hands="equal",
        swap="two",
        vice_swap="4",
        titles="french",
    ),
    "german": Settings(
        ranks=("7", "8", "9", "10", "J", "Q", "K", "A"),
        first_lead="7d",
        lead="asshole",
        swap="two",
        vice_swap="4",
        give_back="lowest",
        titles="german",
    ),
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
