"""Server-sent events: the whole current state on every connect, then each change."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing

from flask import Blueprint, Response, abort, request, session

from scorekeeper.rules import BadInput
from scorekeeper.service.hub import Listener
from scorekeeper.store.database import Unavailable
from scorekeeper.web.access.gate import Visit, admit, needs, still_welcome
from scorekeeper.web.routes.night import current_phone, current_view
from scorekeeper.web.screens import SCREENS
from scorekeeper.web.screens.view import NOTHING, Screen, View

from .updates import Updates

blueprint = Blueprint("stream", __name__)
HEARTBEAT = b"event: heartbeat\ndata: alive\n\n"
HAND_OVER = "scorekeeper.hand_over"  # In the WSGI environment of a server that can keep a Stream open by itself.


class Stream:
    """What one phone has been told. It outlives its request, and holds no database connection."""

    __slots__ = ("_device_id", "_drawn", "_listener", "_screen", "_updates", "_view", "is_over")
    _listener: Listener

    def __init__(self, screen: Screen, view: View, device_id: str, updates: Updates, drawn: int) -> None:
        self._screen, self._view, self._device_id, self._updates, self._drawn = screen, view, device_id, updates, drawn
        self.is_over = False

    def open(self, wake: Callable[[], None]) -> None:
        """Ask for the news now, and again whenever `wake` is called."""
        self._listener = Listener(self._view.visit.night_id, wake)
        self._view.app.nights.hub.add(self._listener)
        self._view.app.nights.load.watch()

    def close(self) -> None:
        self._view.app.nights.hub.remove(self._listener)
        del self._listener  # It leads back here, through `wake`.

    def news(self) -> bytes:
        try:
            visit = self._visit_now()
        except (Unavailable, BadInput):
            return self._last(b"")  # The phone reconnects, and the gate tells it what is wrong.
        if visit is None:
            return self._last(b"event: gone\ndata: gone\n\n")
        if visit.ledger.seq < self._view.ledger.seq:
            return self._last(b"")  # The database has been restored. A phone goes back only on a new connection.
        self._view = view = self._view._replace(visit=visit)
        with_screen, self._drawn = self._screen.live == "pushed" and view.ledger.seq != self._drawn, 0
        events = b"event: state\ndata: %s\n\n" % self._updates.message(view, with_screen)
        if visit.next_night:
            events += f"event: next\ndata: {view.root}/n/{visit.next_night}\n\n".encode()
        return events

    def _visit_now(self) -> Visit | None:
        app, visit = self._view.app, self._view.visit
        if self._listener.must_check:
            self._listener.must_check = False
            return admit(app, visit.night_id, self._device_id)
        ledger = app.nights.ledgers.at_least(visit.night_id, max(self._listener.head, visit.ledger.seq))
        return still_welcome(visit._replace(ledger=ledger))

    def _last(self, events: bytes) -> bytes:
        self.is_over = True
        return events


@blueprint.get("/n/<night_id>/stream/<name>")
@needs("watcher")
def stream(night_id: str, name: str) -> Response:
    screen, view = SCREENS.get(name) or abort(404), current_view()._replace(args=NOTHING)
    drawn = request.args.get("drawn", 0, int)  # A page that has only just loaded need not be sent itself again.
    opened = Stream(screen, view, session["device"], Updates(screen, current_phone()), drawn)
    if hand_over := request.environ.get(HAND_OVER):
        events = hand_over(opened)
    else:
        events = _waiting_for_news(opened, view.app.config.machine.heartbeat_seconds)
    return Response(events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _waiting_for_news(opened: Stream, heartbeat_seconds: float) -> Iterator[bytes]:
    """For any other server, which gives each stream a thread."""
    woken = threading.Event()
    opened.open(woken.set)
    with closing(opened):
        while True:
            yield opened.news()
            if opened.is_over:
                return
            yield b""  # The server holds on to the last thing yielded for as long as the stream waits.
            while not woken.wait(heartbeat_seconds):
                yield HEARTBEAT
            woken.clear()
