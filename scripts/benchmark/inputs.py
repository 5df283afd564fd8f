"""The nights that the benchmark plays on, generated from its seed and stored before the server starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from scorekeeper.app import open_nights
from scorekeeper.config import Config
from scorekeeper.night.events import Person
from scorekeeper.rules import house_rules
from scorekeeper.service.demo import MadeUpNight
from scorekeeper.service.nights import Nights, new_id
from scorekeeper.store import access, directory
from tests.support.servers import Server
from tests.support.wire import Wire

# Players, rounds, events.
USUAL = 8, 30, 2_000
LONG = 15, 300, 20_000
LONG_AT_ROUND_30 = 15, 30, 2_000
AT_THE_LIMIT = 15, 990, 24_800


def made_up(random: Random, size: tuple[int, int, int], at: int | None = None) -> MadeUpNight:
    players, rounds, events = size
    people = [
        Person(f"player{n:02}", "".join(random.sample("abdeilmnorstu", 6)).title() + str(n)) for n in range(players)
    ]
    night = MadeUpNight(people, house_rules("87c"), random, at or 1_700_000_000_000 + random.randrange(10**9))
    for played in range(1, rounds + 1):
        night.play_round(drinks=events * played // rounds - len(night.log) - (players - 1))
    return night


class Shelf:
    def __init__(self, nights: Nights) -> None:
        self.nights = nights

    def store(self, night: MadeUpNight, crew: str | None = None) -> tuple[str, str]:
        """Its join code and its crew."""
        self.nights.create(night_id := new_id(), night.log, night.ledger, None, crew)
        database = self.nights.database
        return access.codes(database, night_id)["player"], directory.nights_in(database, [night_id])[0].crew_id

    def host_code(self, crew: str) -> str:
        return access.codes(self.nights.database, crew)["host"]


@contextmanager
def shelf_of(server: Server, database_url: str) -> Iterator[Shelf]:
    with open_nights(Config(data_dir=str(server.folder / "data"), database_url=database_url)) as nights:
        yield Shelf(nights)


def joined(server: Server, code: str) -> Wire:
    return Wire(server.port).join(code)
