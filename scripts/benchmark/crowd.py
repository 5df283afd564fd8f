"""500 tables of 8 phones on one process, at 100 taps a second."""

import resource
import selectors
import time
from random import Random
from statistics import median

import psutil

from tests.support.servers import Server
from tests.support.wire import FORM, HTMX, Wire

from .inputs import USUAL, made_up, shelf_of
from .table import Floor, Table
from .timing import ends_a_change, figure, heading, open_stream, p95, ratio

TABLES, PHONES, TAPS_A_SECOND = 500, 8, 100


def crowd(server: Server, floor: Floor, random: Random, minutes: float) -> None:
    heading(f"{TABLES} usual nights of {PHONES} phones, {TAPS_A_SECOND} taps a second for {minutes:g} minutes")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    before = median(floor.tap() for _ in range(300))
    nights = [made_up(random, USUAL) for _ in range(10)]
    with shelf_of(server, "") as shelf:
        codes = [shelf.store(nights[number % len(nights)])[0] for number in range(TABLES)]
    with server:
        selector, tables = selectors.DefaultSelector(), []
        for code in codes:
            tables.append(table := Table(server, code, random, PHONES))
            for phone in table.phones:
                selector.register(stream := open_stream(phone), selectors.EVENT_READ, (table, stream))
        process = psutil.Process(server.process.pid)
        cpu_before = sum(process.cpu_times()[:2])
        waits, memory = _play(server, tables, selector, random, minutes * 60)
        cpu = sum(process.cpu_times()[:2]) - cpu_before
    base = min(before, median(floor.tap() for _ in range(300)))
    ratio("floor", base, base)
    ratio(f"median of {len(waits):,} taps, none failed", waits, base)
    ratio("p95", p95(waits), base, 10)
    figure("slowest", max(waits), "ms", 250)
    figure("the server's CPU for each tap", cpu * 1000 / len(waits), "ms")
    figure("peak memory", max(memory), "MB", 250)
    print(f"| memory at each tenth of the run | {', '.join(f'{mb:.0f}' for mb in memory)} MB | | | |")


def _play(
    server: Server, tables: list[Table], selector: selectors.BaseSelector, random: Random, seconds: float
) -> tuple[list[float], list[float]]:
    """Taps are due on a fixed schedule and timed from then, so a stall counts against every tap that it delays."""
    process, start, total = psutil.Process(server.process.pid), time.perf_counter(), int(seconds * TAPS_A_SECOND)
    waits: list[float] = []
    pending: dict[Table, tuple[float, Wire, set[object]]] = {}
    memory, sent = [], 0
    while len(waits) < total:
        due = start + sent / TAPS_A_SECOND
        if time.perf_counter() > start + seconds + 60:
            replies = [phone.connection.getresponse().read()[:400] for _, phone, _ in pending.values()]
            raise TimeoutError(f"{len(replies)} taps never reached every phone. Their replies: {replies[:3]}")
        if sent < total and time.perf_counter() >= due and len(pending) < len(tables):
            while (table := random.choice(tables)) in pending:
                pass
            phone, body = table.next_tap(finish=random.random() < 0.2)
            phone.connection.request("POST", phone.night, body.encode(), {"Cookie": phone.cookie, **FORM, **HTMX})
            pending[table] = due, phone, set()
            sent += 1
            if sent % (total // 10) == 0:
                memory.append(process.memory_info().rss / 1e6)
            continue
        for key, _ in selector.select(max(due - time.perf_counter() - 0.001, 0) if sent < total else 0.01):
            table, stream = key.data
            if ends_a_change(stream.recv(1 << 18)):
                since, phone, reached = pending[table]
                reached.add(stream)
                if len(reached) == PHONES:
                    waits.append((time.perf_counter() - since) * 1000)
                    table.saw(phone.connection.getresponse().read())
                    del pending[table]
    return waits, memory
