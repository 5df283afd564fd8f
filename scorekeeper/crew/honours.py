"""A period's President and Asshole, its awards, and how its table changed from night to night."""

from collections.abc import Callable

from scorekeeper.night.reports.race import Stage, stage, stops
from scorekeeper.night.reports.recap import Award, Billing, most_of
from scorekeeper.rules.titles import Ladder
from scorekeeper.rules.words import count

from .careers import Career, careers
from .league import League, average_finish
from .people import Roster
from .seasons import ALL_TIME


def period_billings(table: League, titles: Ladder) -> list[Billing]:
    """The top and the bottom of a table in which somebody is ranked. Where all are level, nobody is at the bottom."""
    bottom = [career for career in table.ranked if career.total.position == table.ranked[-1].total.position]
    when = _when(table)
    billed = [Billing("crown", f"{titles.president} {when}", *_who_and_how_well(table.leaders))]
    if not bottom[0].total.leads:
        billed.append(Billing("hat", f"{titles.asshole} {when}", *_who_and_how_well(bottom)))
    return billed


def _when(table: League) -> str:
    if table.period.key == ALL_TIME:
        return "of all time"
    if not table.period.is_over:
        return "so far"
    return "of the year" if table.period.key.isdigit() else "of the season"


def _who_and_how_well(level: list[Career]) -> tuple[list[str], str]:
    return [career.player.id for career in level], f"beat {level[0].total.average:.0%} of opponents"


def period_awards(table: League) -> list[Award]:
    """They are open to those who played too little to be ranked."""

    def most(figure: Callable[[Career], int], at_least: int) -> tuple[int, list[str]]:
        return most_of({career.player.id: figure(career) for career in (*table.ranked, *table.unranked)}, at_least)

    nights, night_winners = most(lambda career: career.nights_won, 1)
    rounds, round_winners = most(lambda career: career.total.presidencies, 1)
    reign, reigning = most(lambda career: career.total.longest_streak, 2)
    stuck, hatted = most(lambda career: career.total.longest_last_streak, 2)
    every = [
        Award("Most nights won", night_winners, _each(count(nights, "night"), night_winners)),
        Award("Most rounds won", round_winners, _each(count(rounds, "round"), round_winners)),
        Award("Longest reign", reigning, f"{reign} wins in a row"),
        Award("Suits the hat", hatted, f"last in {stuck} rounds running"),
    ]
    return [award for award in every if award.players]


def _each(amount: str, players: list[str]) -> str:
    return f"{amount} each" if len(players) > 1 else amount


def climb(roster: Roster, table: League) -> list[Stage]:
    """Among those who are ranked now, by their average finish up to each night."""
    nights = [digest for digest in table.period.digests if digest.finishes]
    stages = []
    for stop in stops(len(nights)):
        so_far = careers(roster, nights[:stop])
        totals = [so_far[career.player.id].total for career in table.ranked]
        stages.append(stage(stop, {total.player: average_finish(total) for total in totals if total.rounds}))
    return stages
