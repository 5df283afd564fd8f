"""The periods that a crew's record covers: all time, each year, and the seasons that its host starts and closes."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.night.replies import Refusal
from scorekeeper.rules.names import name_key, read_name

from .digest import Digest

MAX_SEASONS = 200
ALL_TIME = "all"
YearOf = Callable[[int, int | None], int]  # From a time and a UTC offset. With no offset, only the server can tell.


class Season(Struct, frozen=True):
    """It holds the nights that started from `starts_at` until before `closed_at`."""

    name: str
    starts_at: int
    closed_at: int | None = None

    @property
    def key(self) -> str:
        return f"s{self.starts_at}"

    def holds(self, at: int) -> bool:
        return self.starts_at <= at and (self.closed_at is None or at < self.closed_at)

    def overlaps(self, other: "Season") -> bool:
        return self.holds(other.starts_at) or other.holds(self.starts_at)


class Period(NamedTuple):
    key: str  # For an address. It holds only letters and digits.
    name: str
    digests: Sequence[Digest]
    is_over: bool  # Only then has it a champion.


def periods(digests: Sequence[Digest], seasons: Sequence[Season], now: int, year: YearOf) -> list[Period]:
    """The seasons and then the years, each newest first, and then all time."""
    found = []
    for season in reversed(seasons):
        nights = [digest for digest in digests if season.holds(digest.started_at)]
        found.append(_period(season.key, season.name, nights, is_closed=season.closed_at is not None))
    by_year: dict[int, list[Digest]] = {}
    for digest in digests:
        by_year.setdefault(year(digest.started_at, digest.utc_offset), []).append(digest)
    for number, nights in sorted(by_year.items(), reverse=True):
        found.append(_period(str(number), str(number), nights, is_closed=number < year(now, nights[-1].utc_offset)))
    return [*found, Period(ALL_TIME, "All time", digests, is_over=False)]


def _period(key: str, name: str, nights: list[Digest], is_closed: bool) -> Period:
    """Its last night may still be in play. An earlier one that nobody ended does not hold it open."""
    return Period(key, name, nights, is_closed and (not nights or nights[-1].ended))


def running(seasons: Sequence[Season]) -> Season | None:
    return next((season for season in seasons if season.closed_at is None), None)


def free_from(seasons: Sequence[Season]) -> int:
    """The earliest time at which a new season may start."""
    return max((season.closed_at or season.starts_at for season in seasons), default=0)


def next_name(seasons: Sequence[Season]) -> str:
    taken = {name_key(season.name) for season in seasons}
    number = len(seasons) + 1
    while name_key(f"Season {number}") in taken:
        number += 1
    return f"Season {number}"


def started(seasons: Sequence[Season], name: str, at: int) -> list[Season]:
    if season := running(seasons):
        if season.name == read_name(name.strip() or next_name(removed(seasons, season.key))):
            return list(seasons)  # The other half of a double tap has started it.
        raise Refusal(f"“{season.name}” is still running. Close it first.")
    return checked([*seasons, Season(name.strip() or next_name(seasons), at)])


def closed(seasons: Sequence[Season], key: str, at: int) -> list[Season]:
    season = _find(seasons, key)
    return _with(seasons, replace(season, closed_at=season.closed_at or max(at, season.starts_at + 1)))


def reopened(seasons: Sequence[Season], key: str) -> list[Season]:
    return _with(seasons, replace(_find(seasons, key), closed_at=None))


def renamed(seasons: Sequence[Season], key: str, name: str) -> list[Season]:
    return _with(seasons, replace(_find(seasons, key), name=name))


def removed(seasons: Sequence[Season], key: str) -> list[Season]:
    return [season for season in seasons if season.key != key]


def joined(ours: Sequence[Season], theirs: Sequence[Season]) -> tuple[list[Season], int]:
    """A crew's seasons with those of another copy of it, and how many of those were left out for lack of room.

    A season that is running here and closed there closes. Otherwise ours stand.
    """
    closings = {season.key: season.closed_at for season in theirs}
    kept = [replace(season, closed_at=season.closed_at or closings.get(season.key)) for season in ours]
    known = {season.key for season in ours}
    others = [season for season in theirs if season.key not in known]
    fitting = [season for season in others if not any(map(season.overlaps, kept))]
    return checked([*kept, *fitting]), len(others) - len(fitting)


def checked(seasons: Sequence[Season]) -> list[Season]:
    """In order, with tidy names. Raises BadInput unless they can all be one crew's."""
    if len(seasons) > MAX_SEASONS:
        raise Refusal(f"A crew keeps at most {MAX_SEASONS} seasons.")
    in_order = sorted((replace(each, name=read_name(each.name)) for each in seasons), key=lambda each: each.starts_at)
    for season in in_order:
        if not season.holds(season.starts_at):
            raise Refusal(f"“{season.name}” closes before it starts.")
    for earlier, later in pairwise(in_order):
        if earlier.overlaps(later):
            raise Refusal(f"“{earlier.name}” would overlap “{later.name}”.")
    return in_order


def _find(seasons: Sequence[Season], key: str) -> Season:
    for season in seasons:
        if season.key == key:
            return season
    raise Refusal("That season has been removed.")


def _with(seasons: Sequence[Season], changed: Season) -> list[Season]:
    return checked([*removed(seasons, changed.key), changed])
