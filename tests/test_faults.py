"""Twelve phones tapping through dropped replies, duplicates and `kill -9`. FAULT_RUN=full makes it the long run."""

import json
import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from random import Random

import pytest

from tests.support.forking import ForkedServer
from tests.support.servers import wait_until
from tests.support.wire import FORM, HTMX, Wire, finish_form

PHONES = 12
TAPS, KILLS = (5004, 20) if os.environ.get("FAULT_RUN") == "full" else (480, 2)
BROKEN = (OSError, HTTPException, ValueError)


class Guest:
    def __init__(self, number, servers, code):
        self.random, self.servers, self.number = Random(number), servers, number
        self.wire = Wire(servers[0].port).join(code)
        self.html, self.seen, self.replies = self.wire.get(self.wire.night), None, {}
        self.players = finish_form(self.html)[2]

    def choose(self):
        round_id, place, live = finish_form(self.html)
        saved = [reply["stored"] for reply in list(self.replies.values())[-5:] if reply["stored"]]
        roll = self.random.random()
        if roll < 0.3:
            return {"do": "GoOut", "round": round_id, "place": place, "player": self.random.choice(live), "sure": 1}
        if roll < 0.36 and saved:
            return {"do": "Undo", "action": self.random.choice(saved)}
        cause = "social" if roll < 0.4 else "plain" if roll < 0.5 else "three"
        return {"do": "Drink", "cause": cause, "players": self.random.choice(self.players), "anyway": 1}

    def deliver(self, body):
        """Resend, to any process, until a reply gets through."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            self.wire.connection.close()
            self.wire.connect(self.random.choice(self.servers).port)
            try:
                if self.random.random() < 0.1:  # The request goes, and its reply is lost.
                    self.wire.connection.request(
                        "POST", self.wire.night, body, {"Cookie": self.wire.cookie, **FORM, **HTMX}
                    )
                    continue
                response, reply = self.wire.request("POST", self.wire.night, body, **FORM, **HTMX)
                if response.status != 503:
                    return json.loads(reply)
            except BROKEN:
                time.sleep(0.05)
        raise TimeoutError

    def tap(self, may_go_on):
        for count in range(TAPS // PHONES):
            wait_until(may_go_on)
            tap = f"phone{self.number}-{count}"
            body = self.wire.form(tap=tap, **self.choose())
            reply = self.deliver(body)
            if reply["status"] != "refused" and self.random.random() < 0.1:
                again = self.deliver(body)
                assert (again["status"], again["stored"]) == (reply["status"], reply["stored"])
            self.replies[tap], self.html = reply, reply["html"]

    def watch(self, is_over):
        watcher = Wire(self.servers[self.number % len(self.servers)].port)
        watcher.cookie, watcher.night = self.wire.cookie, self.wire.night
        while not is_over():
            with suppress(*BROKEN):
                for message in watcher.stream():
                    self.seen = message["seq"], message["html"]
            time.sleep(0.05)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_every_acknowledged_tap_is_stored_exactly_once_and_all_phones_agree(database, request, tmp_path):
    shared = ("--database-url", request.getfixturevalue("new_postgres")()) if database == "postgresql" else ()
    random, over, kills = Random(0), [], []
    with ThreadPoolExecutor(2 * PHONES) as threads, ExitStack() as stack:
        servers = [stack.enter_context(ForkedServer(tmp_path, *shared)) for _ in range(2 if shared else 1)]
        stack.callback(over.append, True)
        host = Wire(servers[0].port).start("A,B,C,D,E,F,G,H")
        guests = [Guest(number, servers, host.code()) for number in range(PHONES)]

        def done():
            return sum(len(guest.replies) for guest in guests)

        def next_kill():
            return TAPS * (len(kills) + 1) // (KILLS + 1)

        for guest in guests:
            threads.submit(guest.watch, lambda: over)
        # Phones may not run far past the next kill, or one healthy process would let them finish before it.
        tapping = [threads.submit(guest.tap, lambda: done() < next_kill() + 60) for guest in guests]
        while len(kills) < KILLS:
            wait_until(lambda: done() >= next_kill() or any(each.done() and each.exception() for each in tapping))
            (victim := random.choice(servers)).kill()
            assert "Traceback" not in victim.output
            kills.append(victim.start())
        for each in tapping:
            each.result()
        host.connect(servers[0].port)
        entries = json.loads(host.get(f"{host.night}/night.json"))["entries"]
        replies = {tap: reply for guest in guests for tap, reply in guest.replies.items()}
        saved = {tap: reply["stored"] for tap, reply in replies.items() if reply["status"] == "saved"}
        statuses = Counter(reply["status"] for reply in replies.values())
        print(f"{database}: {len(replies)} taps, {len(kills)} kills, {dict(statuses)}")
        assert set(statuses) == {"saved", "same", "refused"} and len(replies) == TAPS
        assert sorted(saved.items()) == sorted((entry["tap"], entry["seq"]) for entry in entries[1:])
        wait_until(lambda: all(guest.seen and guest.seen[0] == len(entries) for guest in guests), 20)
        servers[0].kill()
        host.connect(servers[0].start_afresh().port)
        assert {guest.seen[1] for guest in guests} == {next(host.stream())["html"]}  # Equal to a fresh replay.
