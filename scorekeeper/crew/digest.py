"""What a crew's pages need of one night."""

from typing import NamedTuple

from scorekeeper.night.actions.house_rules import not_yet_kept
from scorekeeper.night.events import Person
from scorekeeper.night.reports.standings import Standing, counted, standings
from scorekeeper.night.state import Finish, Night
from scorekeeper.rules import Settings


class Digest(NamedTuple):
    key: str
    started_at: int
    utc_offset: int | None
    ended: bool
    settings: Settings
    players: dict[str, Person]
    as_arrived: dict[str, Person]
    stayed: list[str]  # Everyone but those who left for good, clockwise as they last sat.
    finishes: tuple[Finish, ...]  # Of each round that counts.
    playing: list[str]  # Who is in the round in progress, or waiting for the next.
    standings: list[Standing]
    made_rules: list[str]  # Those that end with the night unless the next one keeps them.
    is_readable: bool = True

    @classmethod
    def unreadable(cls, key: str, started_at: int) -> "Digest":
        """A damaged night is listed, and counts for nothing."""
        return cls.of(Night(key, started_at, ended=True))._replace(is_readable=False)

    @classmethod
    def of(cls, night: Night) -> "Digest":
        seated = dict.fromkeys([*night.lineup.chairs, *night.players])
        return cls(
            night.key,
            night.started_at,
            night.utc_offset,
            night.ended,
            night.next_settings,
            night.players,
            night.as_arrived,
            [player for player in seated if night.presence(player) != "left"],
            tuple(finished.finish for finished in counted(night.rounds)),
            [] if night.ended else [*night.order, *night.present],
            standings(night),
            not_yet_kept(night),
        )
