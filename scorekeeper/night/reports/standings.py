"""Standings, worked out from finished rounds: for one night, or added up over a crew's nights."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.night.state import Night, Points, Round


@dataclass(slots=True)
class Standing:
    player: str
    position: int = 0
    points: Points = 0
    rounds: int = 0
    presidencies: int = 0
    last_places: int = 0
    streak: int = 0
    longest_streak: int = 0
    last_streak: int = 0
    longest_last_streak: int = 0
    beaten: float = 0  # Summed over rounds: the share of that round's opponents who finished below.

    @property
    def leads(self) -> bool:
        return self.position == 1 and self.rounds > 0

    @property
    def average(self) -> float | None:
        """The share of opponents beaten in an average round, which is fair across table sizes and to latecomers."""
        return self.beaten / self.rounds if self.rounds else None


def counted(rounds: Iterable[Round]) -> list[Round]:
    return [finished for finished in rounds if not finished.struck]


def standings(night: Night) -> list[Standing]:
    """Best first. A player who left without playing a round or taking a penalty is not listed."""
    rows = tot_up(counted(night.rounds))
    has_record = set(rows).union(night.present, *night.tally.values())
    return ranked([rows.get(p) or Standing(p) for p in night.players if p in has_record], lambda row: row.points)


def tot_up(rounds: Sequence[Round]) -> dict[str, Standing]:
    """One night's figures by player, without positions."""
    rows: dict[str, Standing] = {}
    first = last = Standing("")
    for finished in rounds:
        places, finish, opponents = finished.places, finished.finish, len(finished.places) - 1
        for player, points, position in zip(places, finished.scores, finish.each(range(len(places))), strict=True):
            row = rows.get(player) or rows.setdefault(player, Standing(player))
            row.points += points
            row.rounds += 1
            row.beaten += 1 - float(position) / opponents
        first.streak, first = 0, rows[places[0]]
        first.presidencies += 1
        first.streak = finished.streak
        first.longest_streak = max(first.longest_streak, first.streak)
        if last.player != places[-1]:
            last.last_streak, last = 0, rows[places[-1]]
        last.last_places += 1
        last.last_streak += 1
        last.longest_last_streak = max(last.longest_last_streak, last.last_streak)
    return rows


def ranked(rows: list[Standing], score: Callable[[Standing], Points]) -> list[Standing]:
    """Sort, and number the positions so that equal scores share one."""
    rows.sort(key=score, reverse=True)
    for index, row in enumerate(rows):
        row.position = rows[index - 1].position if index and score(row) == score(rows[index - 1]) else index + 1
    return rows


def head_to_head(rounds: Iterable[Mapping[str, Points]], player: str) -> dict[str, list[int]]:
    """For each opponent, how often this player finished ahead of them and behind them. A shared place is neither."""
    record: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for positions in rounds:
        if (mine := positions.get(player)) is not None:
            for other, theirs in positions.items():
                if theirs > mine:
                    record[other][0] += 1
                elif theirs < mine:
                    record[other][1] += 1
    return dict(record)


def figure(points: Points) -> str:
    """Points as a scorer writes them: 7, 4.5 or 0.67."""
    return f"{float(points):.2f}".rstrip("0").rstrip(".")
