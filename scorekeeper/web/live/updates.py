"""The message that brings one phone up to date, in a tap's reply or on its stream."""

import zlib
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache, cached

from scorekeeper.night.actions.drinks import drinks_left
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.reports.history import tell
from scorekeeper.night.reports.moments import Moment, latest_moment
from scorekeeper.night.state import Night
from scorekeeper.web.screens.view import Screen, View, fragment_json

from .frame import Frame, Phone, frame, render_frame

_encode = msgspec.json.Encoder().encode


def basis(night: Night) -> str:
    """Changes when a screen that is otherwise left alone must be drawn again."""
    taking_marks = [player for player in night.present if not drinks_left(night, player)]
    return str(zlib.crc32(repr((night.settings, night.ended, taking_marks, night.current.revolution)).encode()))


def last_tap(night: Night, phone: Phone) -> str | None:
    """The id of this phone's latest saved tap, so that the page does not also show it as waiting."""
    entry = night.latest.get(phone.id)
    return entry.tap if entry else None


class _Shared(NamedTuple):
    ledger: Ledger  # Held so that its id, the cache's key, is not reused.
    moment: Moment | None
    latest: str
    basis: str


@cached(LRUCache(1), key=id)  # All the phones of a night wake in a row, and need the same words.
def _shared(ledger: Ledger) -> _Shared:
    return _Shared(ledger, latest_moment(ledger), tell(ledger, ledger.recent[-1]), basis(ledger.night))


class Updates:
    """Remembers the frame that a phone has, so that it is sent only when it changes."""

    __slots__ = ("_frame", "_phone", "_screen")

    def __init__(self, screen: Screen, phone: Phone) -> None:
        self._screen, self._phone = screen, phone
        self._frame: Frame | None = None

    def message(self, view: View, with_screen: bool, **more: Any) -> bytes:
        ledger = view.ledger
        _, moment, latest, drawn_from = _shared(ledger)
        mine = last_tap(ledger.night, self._phone)
        message = {"seq": ledger.seq, "latest": latest, "basis": drawn_from, "lastTap": mine, **more}
        if (current := frame(self._screen, view, self._phone, moment)) != self._frame:
            self._frame = current
            message["frame"] = render_frame(view, current)
        if with_screen:
            message["html"] = msgspec.Raw(fragment_json(self._screen, view))
        return _encode(message)
