"""Losing track, catching up after an outage, Daifugō verdicts, many made rules, and reading beside a lock."""

import sqlite3
import threading
from collections import defaultdict
from contextlib import closing
from functools import partial
from random import Random
from statistics import median
from urllib.parse import urlencode

from scorekeeper.night.commands import MakeRule
from tests.support.servers import Server
from tests.support.wire import HTMX, Wire, finish_form

from .inputs import LONG, USUAL, joined, made_up, shelf_of
from .table import Floor, Table
from .timing import Audience, fetch, figure, heading, ratio, timed

NIGHTS = {"usual": USUAL, "long": LONG}
MADE_RULES = (50, 250, 495)
WAITING_TAPS = (20, 200)
VERDICTS: dict[str, dict[str, object]] = {
    "a sequence on a sequence": {"top": "4h 5h 6h", "play": "7h * 9h"},
    "a 198-turn trick": {"ask": "turn", "players": 30, "turns": ["5h", "pass", "8h"] * 66},
}


def features(server: Server, floor: Floor, random: Random, samples: int) -> None:
    with shelf_of(server, "") as shelf:
        nights = {name: made_up(random, size) for name, size in NIGHTS.items()}
        codes = {name: [shelf.store(night)[0] for _ in range(2)] for name, night in nights.items()}
        night, with_rules = made_up(random, USUAL), {}
        while len(night.ledger.night.rules) < MADE_RULES[-1]:
            night.do(MakeRule(random.choice(night.ledger.night.order), f"Rule {random.random()}", anyway=True))
            if (made := len(night.ledger.night.rules)) in MADE_RULES:
                with_rules[made] = shelf.store(night)[0]
    with server:
        heading("Lost track, and catching up, to the last of 12 phones")
        for name, (one, other) in codes.items():
            _lost_track(name, Table(server, one, random), floor, samples // 3)
            _catching_up(name, Table(server, other, random), floor)
        _verdicts(joined(server, codes["usual"][0]), floor, samples // 3)
        _beside_a_lock(server, Table(server, codes["usual"][0], random), samples)
        _made_rules(server, {made: joined(server, code) for made, code in with_rules.items()})


def _lost_track(name: str, table: Table, floor: Floor, samples: int) -> None:
    audience, ms = Audience(table.phones), defaultdict(list)
    for _ in range(samples):
        ms["floor"].append([floor.tap() for _ in range(3)][-1])
        table.tap(audience, finish=True)
        phone, (round_id, _, live) = table.phones[0], finish_form(table.html)
        took, reply = audience.time(phone, phone.night, phone.form(do="ComeLast", round=round_id, player=live[0]))
        table.saw(reply)
        ms["last"].append(took)
    audience.close()
    ratio(f"naming who was last, which ends the round, {name}", ms["last"], median(ms["floor"]))


def _catching_up(name: str, table: Table, floor: Floor) -> None:
    """One phone sends what it recorded with no signal, as its outbox does: whole rounds, and drinks between."""
    audience, phone = Audience(table.phones), table.phones[0]
    for waiting in WAITING_TAPS:
        round_id, taps, ahead = finish_form(table.html)[0], list[dict[str, object]](), 0
        while len(taps) < waiting:
            named = f"{round_id}+{ahead}" if ahead else round_id
            for place, player in enumerate(table.random.sample(table.players, len(table.players) - 1), 1):
                taps.append({"do": "GoOut", "round": named, "player": player, "place": place, "sure": 1})
                taps.append({"do": "Drink", "round": named, "players": player})
            taps.pop()
            ahead += 1
        seen, ms, floors = table.seen, [], []
        for sent, tap in enumerate(taps):
            floors.append(floor.tap())
            body = phone.form(age=(len(taps) - sent) * 9_000, seen=seen, **tap)
            took, reply = audience.time(phone, phone.night, body)
            table.saw(reply)
            ms.append(took)
        ratio(f"each of {len(taps)} waiting taps, {name}", ms, median(floors))
    audience.close()


def _verdicts(phone: Wire, floor: Floor, samples: int) -> None:
    heading("Daifugō verdicts")
    for name, fields in VERDICTS.items():
        ms, floors = [], []
        for sample in range(samples):
            query = urlencode({"rules": "daifugo", "fresh": sample, **fields}, doseq=True)  # Never from the cache.
            floors.append([floor.read() for _ in range(3)][-1])
            ms.append(fetch(phone, f"{phone.night}/referee?{query}", **HTMX))
        ratio(name, ms, median(floors), of="the read floor")


def _beside_a_lock(server: Server, table: Table, samples: int) -> None:
    heading("Reading while another program holds SQLite's lock, and 11 phones keep trying to tap")
    reader, *tappers = table.phones
    usual = [fetch(reader, reader.night) for _ in range(samples)]
    released = threading.Event()

    def keep_tapping(phone: Wire) -> None:
        while not released.is_set():
            phone.tap("Drink", cause="social")

    threads = [threading.Thread(target=keep_tapping, args=[phone]) for phone in tappers]
    with closing(sqlite3.connect(server.folder / "data/scorekeeper.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        for thread in threads:
            thread.start()
        locked = [fetch(reader, reader.night) for _ in range(samples * 3)]
        released.set()
    for thread in threads:
        thread.join()
    ratio("the table page", locked, median(usual), of="with no lock")
    figure("the slowest", max(locked), "ms")


def _made_rules(server: Server, phones: dict[int, Wire]) -> None:
    heading("A usual night with many made rules")
    ms = defaultdict(list)
    for _ in range(5):
        server.kill()
        server.start()
        warm = Wire(server.port).start("A,B,C")  # Compiling the templates is no part of loading a night.
        warm.get(f"{warm.night}/made-rules")
        for made, phone in phones.items():
            phone.connect(server.port)
            ms[made].append(timed(partial(phone.get, f"{phone.night}/made-rules")))
    for made, phone in phones.items():
        figure(f"Made rules after a restart, {made} rules", median(ms[made]), "ms")
        figure("that page, before compression", len(phone.get(f"{phone.night}/made-rules")) / 1000, "KB")
