"""Made-up nights, played through the real commands: the demo's sample crew, and the benchmark's input."""

from collections.abc import Mapping, Sequence
from random import Random

from scorekeeper.clock import now
from scorekeeper.crew.rule_sets import RuleSet
from scorekeeper.crew.seasons import Season
from scorekeeper.night.actions.made_rules import SUGGESTIONS, owed
from scorekeeper.night.commands import Command, Drink, End, GoOut, MakeRule
from scorekeeper.night.events import Person
from scorekeeper.night.memory import NightInMemory
from scorekeeper.night.take import start
from scorekeeper.night.tap import Tap
from scorekeeper.rules import PRESETS, Settings
from scorekeeper.store import access, directory
from scorekeeper.store.access import NIGHT_ROLES
from scorekeeper.store.directory import Listing

from . import moves
from .crews import Crews
from .nights import new_id
from .rule_sets import RuleSets

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Émile", "Fatima", "Gus")
SKILL = {"Cleo": 0.14, "Fatima": 0.08, "Ann": 0.03, "Bob": -0.06, "Gus": -0.1}
DAY_MS = 86_400_000
WEEK_MS = 7 * DAY_MS


def finishing_order(order: Sequence[str], skill: Mapping[str, float], random: Random) -> list[str]:
    """A high title helps, as it does at a real table. A skill of 0.1 is worth a tenth of the table's places."""
    return sorted(order, key=lambda player: order.index(player) / len(order) - skill[player] + random.gauss(0, 0.4))


class MadeUpNight(NightInMemory):
    def __init__(self, people: Sequence[Person], settings: Settings, random: Random, at: int) -> None:
        super().__init__(start(new_id(), people, settings, people[0].id, "sample", at, None))
        self.random, self.at = random, at

    def do(self, command: Command) -> None:
        self.at += self.random.randrange(16_000, 40_000)
        reply = self.take(Tap(command, "sample", f"tap{self.ledger.seq}", self.at, self.ledger.seq, by_host=True))
        if reply.status != "saved":
            raise ValueError(reply.say)

    def play_round(self, drinks: int, finishers: int | None = None) -> None:
        night, random = self.ledger.night, self.random
        for earned in owed(night):
            self.do(MakeRule(earned.player, SUGGESTIONS[len(night.rules) % 4], round=earned.round, wins=earned.wins))
        order = night.order
        for _ in range(drinks):
            self.do(Drink(cause="social" if random.random() < 0.08 else "pass", players=(random.choice(order),)))
        places = finishing_order(order, {p: SKILL.get(night.players[p].name, 0) for p in order}, random)
        for place, player in enumerate(places[:-1][:finishers], 1):
            self.do(GoOut(night.current.id, player, place))


def seed_demo(crews: Crews) -> str:
    """Store a club in its second season, with a night in progress. Returns the crew's host code."""
    random, people, started = Random(10), crews.identify(None, NAMES), now() - 70 * 60_000
    crew = None
    for weeks_ago, playing in ((6, people), (5, people[:-2]), (4, people), (3, people[1:]), (1, people), (0, people)):
        night = MadeUpNight(playing, PRESETS["87c"], random, started - weeks_ago * WEEK_MS)
        for _ in range(12 if weeks_ago else 9):
            night.play_round(drinks=7)
        if weeks_ago:
            night.do(End())
        else:
            night.play_round(drinks=3, finishers=2)
        crew = _store(crews, night, crew).crew_id
    _furnish(crews, str(crew), random, started)
    return access.codes(crews.database, str(crew))["host"]


def _furnish(crews: Crews, crew: str, random: Random, tonight: int) -> None:
    """A name, seasons, a rule set, a standing invitation, and a night that was started apart and has moved in."""
    crews.rename(crew, "Friday Club")
    second_season = tonight - 3 * WEEK_MS
    crews.keep_seasons(
        crew, [Season("Season 1", tonight - 6 * WEEK_MS, second_season), Season("Season 2", second_season)]
    )
    cabin = MadeUpNight(crews.identify(None, [*NAMES[:3], "Hana"]), PRESETS["classic"], random, tonight - 2 * WEEK_MS)
    for _ in range(6):
        cabin.play_round(drinks=0)
    cabin.do(End())
    moves.move(crews, _store(crews, cabin, None), crew)
    RuleSets(crews.nights).keep(crew, RuleSet("Cabin rules", PRESETS["classic"].changed({"jokers": "wild"})))
    with crews.database.transaction() as connection:
        access.issue_codes(connection, crew, *NIGHT_ROLES)


def _store(crews: Crews, night: MadeUpNight, crew: str | None) -> Listing:
    crews.nights.create(night_id := new_id(), night.log, night.ledger, None, crew)
    return directory.nights_in(crews.database, [night_id])[0]
