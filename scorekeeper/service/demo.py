"""Made-up nights, played through the real commands: the demo's sample crew, and the benchmark's input."""

from collections.abc import Mapping, Sequence
from random import Random

from scorekeeper.clock import now
from scorekeeper.night.actions.made_rules import SUGGESTIONS, owed
from scorekeeper.night.commands import Command, Drink, End, GoOut, MakeRule
from scorekeeper.night.events import Person
from scorekeeper.night.memory import NightInMemory
from scorekeeper.night.take import start
from scorekeeper.night.tap import Tap
from scorekeeper.rules import PRESETS, Settings
from scorekeeper.store import access, directory

from .crews import Crews
from .nights import new_id

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Émile", "Fatima", "Gus")
SKILL = {"Cleo": 0.14, "Fatima": 0.08, "Ann": 0.03, "Bob": -0.06, "Gus": -0.1}
DAY_MS = 86_400_000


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
    """Store three past nights and one in progress. Returns the crew's host code."""
    random, people, crew = Random(5), crews.identify(None, NAMES), None
    for days_ago in (21, 14, 7, 0):
        playing = people if days_ago != 14 else people[:-2]
        night = MadeUpNight(playing, PRESETS["87c"], random, now() - days_ago * DAY_MS - 70 * 60_000)
        for _ in range(12 if days_ago else 9):
            night.play_round(drinks=7)
        if days_ago:
            night.do(End())
        else:
            night.play_round(drinks=3, finishers=2)
        crews.nights.create(night_id := new_id(), night.log, night.ledger, None, crew)
        crew = directory.nights_in(crews.database, [night_id])[0].crew_id
    return access.codes(crews.database, str(crew))["host"]
