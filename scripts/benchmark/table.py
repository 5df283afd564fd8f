"""A table of phones tapping as people do, and the floor that it is compared with."""

import json
from itertools import count
from random import Random
from typing import Any

from tests.support.servers import Server
from tests.support.wire import Wire, finish_form, found

from .inputs import joined
from .timing import Audience, fetch

PHONES = 12


class Floor:
    def __init__(self, server: Server) -> None:
        self.wire = Wire(server.port)
        self.audience = Audience([self.wire] * PHONES)

    def tap(self) -> float:
        return self.audience.time(self.wire, "/tap", "text=hello")[0]

    def read(self) -> float:
        return fetch(self.wire, "/page")


class Table:
    def __init__(self, server: Server, code: str, random: Random, phones: int = PHONES) -> None:
        self.phones, self.random = [joined(server, code) for _ in range(phones)], random
        self.html = self.phones[0].get(self.phones[0].night)
        self.ages = count(600_000, 600_000)  # Further apart than any two taps at one table.
        self.players, self.seen = finish_form(self.html)[2], int(found(r'data-seq="(\d+)"', self.html))

    def next_tap(self, finish: bool) -> tuple[Wire, str]:
        phone, (round_id, place, live) = self.random.choice(self.phones), finish_form(self.html)
        if finish:
            return phone, phone.form(do="GoOut", round=round_id, place=place, player=self.random.choice(live), sure=1)
        # A different age each time, so that the search for another phone's same drink is made and finds none.
        player, age = self.random.choice(self.players), next(self.ages)
        return phone, phone.form(do="Drink", round=round_id, players=player, age=age, seen=self.seen)

    def saw(self, body: bytes) -> Any:
        reply = json.loads(body)
        assert reply["status"] in ("saved", "same"), reply["say"]
        self.html, self.seen = reply["html"], reply["seq"]
        return reply

    def tap(self, audience: Audience, finish: bool) -> tuple[float, Wire, int]:
        phone, body = self.next_tap(finish)
        ms, reply = audience.time(phone, phone.night, body)
        return ms, phone, self.saw(reply)["stored"]
