"""What a picture says, for a night and for a period of a crew's record."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.clock import day
from scorekeeper.crew.honours import climb, period_awards, period_billings
from scorekeeper.crew.league import League
from scorekeeper.crew.people import Roster
from scorekeeper.night.reports import race
from scorekeeper.night.reports.looks import Look, looks, named
from scorekeeper.night.reports.recap import Award, Billing, awards, billings, headline
from scorekeeper.night.reports.standings import Standing, counted, figure, standings
from scorekeeper.night.state import Night, isolated
from scorekeeper.rules.words import count, listed

GAME = "President"
_EMOJI = {"crown": "👑", "hat": "🧢"}


class Row(NamedTuple):
    player: str
    position: str  # "=2" where it is shared.
    score: str


class Story(NamedTuple):
    occasion: str
    extent: str  # How much was played.
    looks: Mapping[str, Look]
    billings: list[Billing]
    headline: str
    unit: str  # What the scores are.
    rows: list[Row]
    step: str  # What the chart counts along: "round" or "night".
    race: list[race.Stage]
    awards: list[Award]
    made_rules: list[str]

    @property
    def file_name(self) -> str:
        words = "".join(letter if letter.isalnum() else " " for letter in f"{GAME} {self.occasion}").split()
        return "-".join(words).lower() + ".png"

    def names(self, players: list[str]) -> str:
        """For the picture, which has room for only a few."""
        return named([self.looks[player] for player in players])

    @property
    def text(self) -> str:
        """The same for pasting into a chat, and for a screen reader. It leaves nobody out."""
        name = {player: isolated(look.name) for player, look in self.looks.items()}
        paragraphs = [
            [f"{GAME} · {self.occasion} · {self.extent}"],
            [
                f"{_EMOJI[duty]} {title}: {listed(name[player] for player in players)} ({detail})"
                for duty, title, players, detail in self.billings
            ],
            [
                f"{self.headline}. {self.unit}:",
                *(f"{row.position}. {name[row.player]} {row.score}" for row in self.rows),
            ],
            [f"{title}: {listed(name[p] for p in players)} ({detail})" for title, players, detail in self.awards],
            [f"Made rule: {rule}" for rule in self.made_rules],
        ]
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def of_a_night(night: Night) -> Story | None:
    """None until a round has finished."""
    rounds, table = counted(night.rounds), standings(night)
    if not rounds:
        return None
    played, billed = [row for row in table if row.rounds], billings(night, table)
    return Story(
        occasion=day(night.started_at, night.utc_offset),
        extent=f"{count(len(rounds), 'round')} · {count(len(played), 'player')}",
        looks=looks(night),
        billings=billed,
        headline=headline([looks(night)[player] for player in billed[0].players], night.ended),
        unit="Points",
        rows=[Row(row.player, _position(row, played), figure(row.points)) for row in played],
        step="round",
        race=race.of_rounds(rounds),
        awards=awards(night, table),
        made_rules=[f"“{isolated(rule.made.text)}” ({night.name(rule.made.maker)})" for rule in night.rules_in_force],
    )


def of_a_period(crew_name: str, roster: Roster, table: League) -> Story | None:
    """None until a round has finished. Those who played too little to be ranked are left off the table."""
    if not table.ranked:
        return None
    nights = [digest for digest in table.period.digests if digest.finishes]
    totals, billed = [career.total for career in table.ranked], period_billings(table, nights[-1].settings.ladder)
    return Story(
        occasion=f"{isolated(crew_name)} · {isolated(table.period.name)}",
        extent=f"{count(len(nights), 'night')} · {count(sum(len(night.finishes) for night in nights), 'round')}",
        looks=roster.looks,
        billings=billed,
        headline=headline([roster.looks[player] for player in billed[0].players], table.period.is_over),
        unit=f"Opponents beaten, in {table.minimum}+ rounds",
        rows=[Row(total.player, _position(total, totals), f"{total.average:.0%}") for total in totals],
        step="night",
        race=climb(roster, table),
        awards=period_awards(table),
        made_rules=[],
    )


def _position(row: Standing, table: list[Standing]) -> str:
    is_shared = any(other.position == row.position and other is not row for other in table)
    return f"={row.position}" if is_shared else str(row.position)
