"""Made-up nights, played through the real commands: the demo's sample crew, and the benchmark's input."""

from collections.abc import Sequence
from random import Random

from scorekeeper.clock import now
from scorekeeper.night.actions.made_rules import SUGGESTIONS, owed
from scorekeeper.night.commands import Command, Drink, End, GoOut, MakeRule
from scorekeeper.night.decide import decide
from scorekeeper.night.events import Entry, Person, Started
from scorekeeper.night.ledger import Ledger, extend
from scorekeeper.night.replies import AlreadySo
from scorekeeper.night.tap import Tap
from scorekeeper.rules import PRESETS, Settings
from scorekeeper.store import access, directory

from .crews import Crews
from .nights import new_id

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Émile", "Fatima", "Gus")
DAY_MS = 86_400_000


class MadeUpNight:
    def __init__(self, people: Sequence[Person], settings: Settings, random: Random, at: int) -> None:
        self.random, self.at = random, at
        self.entries = [Entry(1, at, "sample", "start", Started(new_id(), tuple(people), settings.written(), ""))]
        self.ledger = extend(Ledger(), self.entries[0], lambda first, last: ())

    def do(self, command: Command) -> None:
        self.at += self.random.randrange(16_000, 40_000)
        tap = Tap(self.at, "sample", True, lambda names: [], lambda start, end: (), lambda first, last: (), str)
        if not isinstance(event := decide(self.ledger, command, tap), AlreadySo):
            entry = Entry(self.ledger.seq + 1, self.at, tap.phone, f"tap{self.ledger.seq}", event)
            self.ledger = extend(self.ledger, entry, tap.entries)
            self.entries.append(entry)

    def play_round(self, drinks: int, finishers: int | None = None) -> None:
        """A high title helps, as it does at a real table."""
        night, random = self.ledger.night, self.random
        if earned := owed(night):
            self.do(MakeRule(earned.player, SUGGESTIONS[len(night.rules) % 4], round=earned.round, wins=earned.wins))
        order = night.table.order
        for _ in range(drinks):
            self.do(Drink(cause="social" if random.random() < 0.08 else "pass", players=(random.choice(order),)))
        places = sorted(order, key=lambda player: order.index(player) + random.gauss(0, len(order) / 2.5))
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
        crews.nights.create(night_id := new_id(), night.entries, night.ledger, None, crew)
        crew = directory.nights_in(crews.database, [night_id])[0].crew_id
    return access.codes(crews.database, str(crew))["host"]
