"""Taps, pages and heavy jobs on one server, each interleaved with the floor so that drift affects both."""

import json
import re
import tempfile
import threading
from collections import defaultdict
from functools import partial
from random import Random
from statistics import median
from typing import Any

from tests.support.servers import Server
from tests.support.wire import HTMX, Wire, found

from . import inputs
from .inputs import joined, made_up, shelf_of
from .table import Floor, Table
from .timing import Audience, fetch, figure, heading, p95, ratio, timed

PAGES = {
    "table page": ("", 4),
    "a verdict": ("/referee?top=8&play=8+8", 4),
    "drinks page": ("/drinks", 4),
    "standings": ("/standings", 12),
    "a page of history": ("/history", 12),
    "charts": ("/charts", 12),
    "big screen": ("/board", 12),
    "tally": ("/tally", None),
    "recap": ("/recap", None),
    "rulebook": ("/rulebook", None),
    "house rules": ("/house-rules", None),
    "players": ("/players", None),
    "invite": ("/invite", None),
    "a 40-turn trick": (
        "/referee?ask=turn&" + "&".join(f"turns={n % 7 + 3}&turns=pass" for n in range(7)) + "&turns=2" * 26,
        None,
    ),
    "a swap": ("/referee?ask=swap&hand=A+A+K+9&gave=K+9", None),
}


class Interactions:
    def __init__(self, server: Server, database_url: str, floor: Floor, random: Random, samples: int) -> None:
        self.server, self.floor, self.random, self.samples = server, floor, random, samples
        sizes = {
            "usual": inputs.USUAL,
            "long": inputs.LONG,
            "short": inputs.LONG_AT_ROUND_30,
            "limit": inputs.AT_THE_LIMIT,
        }
        nights = {name: made_up(random, size) for name, size in sizes.items()}
        with shelf_of(server, database_url) as shelf:
            # A copy for each part, so that one part's taps do not lengthen another's night.
            self.codes = {
                (part, name): shelf.store(nights[name])[0] for part in ("taps", "pages", "jobs") for name in sizes
            }
            crew = None
            for _ in range(100):
                self.newest, crew = shelf.store(made_up(random, (8, 30, 400)), crew)
            self.crew_code = shelf.host_code(str(crew))

    def taps(self) -> None:
        heading("A tap, to the last of 12 phones")
        tables = {
            name: Table(self.server, self.codes["taps", name], self.random) for name in ("usual", "short", "long")
        }
        audiences = {name: Audience(table.phones) for name, table in tables.items()}
        ms = defaultdict(list)
        for sample in range(self.samples * 2):
            ms["floor", "any"].append([self.floor.tap() for _ in range(3)][-1])  # As warm as the server gets here.
            for name, table in tables.items():
                took, phone, seq = table.tap(audiences[name], finish=sample % 2 == 0)
                ms[name, "any"].append(took)
                ms[name, "drink" if sample % 2 else "finish"].append(took)
                if sample % 5 == 0:
                    took, reply = audiences[name].time(phone, phone.night, phone.form(do="Undo", action=seq))
                    ms[name, "undo"].append(took)
                    table.saw(reply)
        for audience in audiences.values():
            audience.close()
        floor = self.floor_tap = median(ms["floor", "any"])
        ratio("floor", floor, floor)
        ratio("usual night, median", ms["usual", "any"], floor, 1.5)
        ratio("usual night, p95", p95(ms["usual", "any"]), p95(ms["floor", "any"]), 4, "the floor's p95")
        for kind in ("finish", "drink"):
            ratio(f"usual night, a {kind}", ms["usual", kind], floor)
            ratio(f"a {kind} in round 300", ms["long", kind], median(ms["short", kind]), 1.25, "round 30")
        for name in ("usual", "long"):
            ratio(f"undo the latest action, {name}", ms[name, "undo"], median(ms[name, "any"]), 3, "a tap")

    def pages(self) -> None:
        heading("Pages, first view after a change (so never from the cache)")
        tables = {
            name: Table(self.server, self.codes["pages", name], self.random, 1) for name in ("usual", "short", "long")
        }
        ms, nobody = defaultdict(list), Audience([])
        for _ in range(self.samples // 3):
            for name, table in tables.items():
                phone = table.phones[0]
                for label, (path, _) in PAGES.items() if name != "short" else [*PAGES.items()][:1]:
                    ms["floor", ""].append([self.floor.read() for _ in range(3)][-1])
                    saved(phone, "Drink", "/more", players=table.players[0])  # Its reply draws another screen.
                    ms[label, name].append(fetch(phone, phone.night + path))
                ms["again", name].append([fetch(phone, phone.night) for _ in range(2)][-1])
                ms["key", name].append(fetch(phone, f"{phone.night}/referee?top=8&play=8&key=play:8", **HTMX))
        floor = self.floor_read = median(ms["floor", ""])
        ratio("read floor", floor, floor)
        for label, (_, target) in PAGES.items():
            for name in ("usual", "long") if target else ("long",):
                ratio(f"{label}, {name}", ms[label, name], floor, target)
        ratio("table page in round 300", ms["table page", "long"], median(ms["table page", "short"]), 1.25, "round 30")
        ratio("table page with no change, usual", ms["again", "usual"], floor, 4)
        ratio("a verdict by htmx, usual", ms["key", "usual"], floor, 4)
        host, table = joined(self.server, self.crew_code), Table(self.server, self.newest, self.random, 1)
        crew = host.night
        for _ in range(self.samples // 3):
            table.tap(nobody, finish=True)
            ms["crew", "changed"].append(fetch(host, crew))
            ms["crew", "again"].append(fetch(host, crew))
        ratio("crew page, 100 nights, no change", ms["crew", "again"], floor, 12)
        ratio("crew page, 100 nights, after a change", ms["crew", "changed"], floor, 200)
        host.night = re.findall(r'href="(/n/\w+)', host.get(f"{crew}?every_night=1"))[-1]
        first_round = found(r"round\?id=(\w+)", host.get(f"{host.night}/rounds?upto=1"))
        for struck in (1, 0) * 3:
            saved(host, "StrikeRound", round=first_round, struck=struck)
            ms["crew", "oldest"].append(fetch(host, crew))
        ratio("crew page, after a change to its oldest night", ms["crew", "oldest"], floor, 200)

    def other_forms(self) -> None:
        heading("Other forms, until the reply, long night")
        table = Table(self.server, self.codes["pages", "long"], self.random, 1)
        phone, first = table.phones[0], table.players[0]
        forms: dict[str, tuple[str, dict[str, object]]] = {
            "AddPlayers": ("/players", {"names": "Newcomer"}),
            "Rename": ("/players", {"player": first, "name": "Renamed"}),
            "ChangeSettings": ("/house-rules", {"changes": "jokers=wild"}),
            "MakeRule": ("/made-rules", {"maker": first, "text": "No pointing", "anyway": 1}),
            "ShowRuling": ("/referee", {"question": "top=8&play=8"}),
            "End": ("/more", {}),
        }
        for command, (screen, fields) in forms.items():
            ms = []
            for _ in range(15):
                ms.append(timed(partial(saved, phone, command, screen, **fields)))
                saved(phone, "Undo", action=found(r'name="action" value="(\d+)"', phone.get(phone.night)))
            ratio(command, ms, self.floor_tap)
        drink = partial(phone.post, phone.night, do="Drink", players=first)
        ratio(
            "a drink without JavaScript, and its page",
            [timed(lambda: phone.get(drink())) for _ in range(15)],
            self.floor_tap,
        )
        ratio(
            "start a night",
            [timed(partial(phone.post, "/", players="A,B,C", rules="87c", crew="separate")) for _ in range(15)],
            self.floor_tap,
        )

    def jobs(self) -> None:
        heading("Jobs that grow with the night (long has 10x the events and 1.9x the players of usual)")
        ms: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        phones = {name: joined(self.server, self.codes["jobs", name]) for name in ("usual", "long")}
        host, crew_ms = joined(self.server, self.crew_code), []
        for _ in range(5):
            self.server.kill()
            self.server.start()
            warm = joined(self.server, self.newest)  # Compiling the templates is no part of loading a night.
            host.connect(self.server.port)
            crew_ms.append(fetch(host, host.night))
            for name, phone in phones.items():
                phone.connect(self.server.port)
                for job, took in self._jobs_on(phone, self.codes["jobs", name]).items():
                    ms[job][name].append(took)
            warm.connection.close()
        for job, by_size in ms.items():
            usual = median(by_size["usual"])
            ratio(
                f"{job}, long", by_size["long"], usual, 10 if "command" not in job else None, f"usual ({usual:.1f} ms)"
            )
        ratio("crew page, 100 nights, after a restart", crew_ms, self.floor_read, 50, of="the read floor")

    def _jobs_on(self, phone: Wire, code: str) -> dict[str, float]:
        took = {"first load after a restart": fetch(phone, phone.night)}
        round_id = found(r"round\?id=(\w+)", phone.get(f"{phone.night}/rounds?upto=2"))
        was = _places_now(json.loads(phone.get(f"{phone.night}/night.json"))["entries"], round_id)
        correction = {"round": round_id, "was": was, "order": was[::-1]}
        took["correct round 2"] = timed(lambda: saved(phone, "CorrectRound", **correction))
        took["undo an early drink"] = timed(lambda: saved(phone, "Undo", action=3))
        saved(phone, "Redo", action=3)
        took["export JSON"] = fetch(phone, f"{phone.night}/night.json")
        took["export CSV"] = fetch(phone, f"{phone.night}/night.csv")
        file, stranger = phone.request("GET", f"{phone.night}/night.json")[1], Wire(phone.port)
        stranger.get("/")
        took["import"] = timed(lambda: _imported(stranger, file))
        options = self.server.command[self.server.command.index("--port") + 2 :]
        took["export command"] = timed(lambda: self.server.run("export", code, *options).check_returncode())
        (download := self.server.folder / "night.json").write_bytes(file)
        with tempfile.TemporaryDirectory() as empty:
            took["import command, to a new SQLite file"] = timed(
                lambda: self.server.run("import", str(download), "--data-dir", empty).check_returncode()
            )
        return took

    def beside_a_big_job(self) -> None:
        heading("Another table's slowest tap, beside a night at the size limit")
        big, table = joined(self.server, self.codes["jobs", "limit"]), Table(self.server, self.newest, self.random)
        audience, file = Audience(table.phones), big.request("GET", f"{big.night}/night.json")[1]
        figure("that night", len(json.loads(file)["entries"]), "events")
        jobs = {"export": lambda: fetch(big, f"{big.night}/night.json"), "import": lambda: _imported(big, file)}
        for name, job in jobs.items():
            (worker := threading.Thread(target=job)).start()
            waits = []
            while worker.is_alive():
                waits.append(table.tap(audience, finish=False)[0])
            ratio(f"during its {name}", max(waits), self.floor_tap, 150)
        audience.close()


def _places_now(entries: list[Any], round_id: str) -> list[str]:
    events = (entry["event"] for entry in reversed(entries) if entry["event"].get("round") == round_id)
    return next(list(places) for event in events if (places := event.get("result", event).get("places")))


def saved(phone: Wire, command: str, screen: str = "", /, **fields: object) -> None:
    reply = phone.tap(command, screen, **fields)
    assert reply["status"] == "saved", reply["say"]


def _imported(phone: Wire, file: bytes) -> None:
    assert phone.upload(file)[0].getheader("Location", "").endswith("new")
