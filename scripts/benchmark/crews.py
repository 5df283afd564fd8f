"""A crew's pages as the crew grows: after a restart, with no change, and after a change to its oldest night."""

import re
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median

from scorekeeper.crew.seasons import Season
from scorekeeper.service.crews import Crews
from scorekeeper.service.demo import WEEK_MS
from tests.support.servers import Server
from tests.support.wire import Wire, found

from .inputs import joined, made_up, shelf_of
from .interactions import saved
from .table import Floor
from .timing import fetch, heading, ratio

SIZES = (100, 1_000, 2_100)
NIGHTS_A_SEASON, RESTARTS, FIRST_NIGHT = 25, 5, 300_000_000_000


def crews(folder: Path, floor: Floor, random: Random) -> None:
    heading("The crew page, with a night a week and a season every 25 nights")
    for size in SIZES:
        server = Server(folder / f"crew-of-{size}")
        code = _store(server, random, size)
        with server:
            ms = _measure(server, code, floor)
        read_floor = median(ms.pop("floor"))
        for what, samples in ms.items():
            target = 50 if (size, what) == (100, "after a restart") else None
            ratio(f"{size:,} nights, {what}", samples, read_floor, target, "the read floor")


def _store(server: Server, random: Random, size: int) -> str:
    """Returns the host code. A crew's page reads no drinks, so these nights have none."""
    with shelf_of(server, "") as shelf:
        crew, starts = None, range(FIRST_NIGHT, FIRST_NIGHT + size * WEEK_MS, WEEK_MS)
        for at in starts:
            _, crew = shelf.store(made_up(random, (8, 30, 0), at), crew)
        seasons = [
            Season(f"Season {number}", at, at + NIGHTS_A_SEASON * WEEK_MS)
            for number, at in enumerate(starts[::NIGHTS_A_SEASON], 1)
        ]
        Crews(shelf.nights).keep_seasons(str(crew), seasons)
        return shelf.host_code(str(crew))


def _measure(server: Server, code: str, floor: Floor) -> dict[str, list[float]]:
    host, ms = joined(server, code), defaultdict(list)
    crew = host.night.partition("?")[0]
    season = found(r"\?period=(s\d+)", host.get(crew))
    host.night = re.findall(r'href="(/n/\w+)', host.get(f"{crew}?every_night=1"))[-1]
    first_round = found(r"round\?id=(\w+)", host.get(f"{host.night}/rounds?upto=1"))
    for restart in range(RESTARTS):
        _restart(server, host)
        ms["after a restart"].append(fetch(host, crew))
        for _ in range(5):
            ms["floor"].append([floor.read() for _ in range(3)][-1])
            ms["no change"].append(fetch(host, crew))
            ms["a season, no change"].append(fetch(host, f"{crew}?period={season}"))
        saved(host, "StrikeRound", round=first_round, struck=1 - restart % 2)
        ms["after a change to the oldest"].append(fetch(host, crew))
    return ms


def _restart(server: Server, host: Wire) -> None:
    server.kill()
    server.start()
    host.connect(server.port)
    host.get("/health")  # A server's first request is slow whatever it asks for.
