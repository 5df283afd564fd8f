"""Limits on how often one address may start a night or guess a code."""

from typing import NamedTuple

from flask import abort, request

from scorekeeper.clock import now
from scorekeeper.store import access
from scorekeeper.web.services import services


class RateLimit(NamedTuple):
    what: str
    most: int
    minutes: int

    def check(self) -> None:
        if access.attempts(services().database, self._bucket(), now()) >= self.most:
            abort(429, f"The limit is {self.most} {self.what} in {self.minutes} minutes. Try again a little later.")

    def spend(self) -> None:
        access.count_attempt(services().database, self._bucket(), now(), now() + self.minutes * 60_000)

    def _bucket(self) -> str:
        return f"{self.what} {request.remote_addr}"


NEW_NIGHTS = RateLimit("new nights", 60, 60)
WRONG_CODES = RateLimit("wrong codes", 20, 5)
