"""Limits on how often a device or an address may start a night or guess a code or the password."""

from collections.abc import Callable
from ipaddress import IPv6Address, ip_network
from typing import NamedTuple

from flask import abort, request

from scorekeeper.clock import now
from scorekeeper.store import access
from scorekeeper.web.services import services

from .devices import device_id


class RateLimit(NamedTuple):
    what: str
    most: int
    minutes: int
    counted_by: Callable[[], str]
    refusal: str

    def check(self) -> None:
        # An attempt from far in the future was counted before the clock was set back, and must not hold until then.
        counted = access.attempts(services().database, self._bucket(), now(), now() + 2 * self.minutes * 60_000)
        if counted >= self.most:
            abort(429, self.refusal.format(most=self.most, minutes=self.minutes))

    def spend(self) -> None:
        access.count_attempt(services().database, self._bucket(), now(), now() + self.minutes * 60_000)

    def _bucket(self) -> str:
        return f"{self.what} {self.counted_by()}"


def _address() -> str:
    """One IPv6 subscriber has a whole /64 of addresses to choose from."""
    sender = request.remote_addr or ""
    try:
        address = IPv6Address(sender)
    except ValueError:
        return sender
    return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))


_LATER = "Try again a little later."
NEW_NIGHTS = RateLimit("new nights", 60, 60, _address, "The limit is {most} new nights in {minutes} minutes. " + _LATER)
# One phone cannot use up its address's share, which is there to stop a guesser who throws cookies away.
WRONG_CODES = (
    RateLimit("wrong codes", 10, 5, device_id, "A phone may try {most} wrong codes in {minutes} minutes. " + _LATER),
    RateLimit("wrong codes", 120, 30, _address, "A network may try {most} wrong codes in {minutes} minutes. " + _LATER),
)
WRONG_PASSWORDS = RateLimit(
    "wrong passwords", 10, 15, _address, "A network may try {most} wrong passwords in {minutes} minutes. " + _LATER
)
