"""Server-sent events: the whole current state on every connect, then each change."""

from collections.abc import Iterator

from flask import Blueprint, Response, abort, request, session

from scorekeeper.rules import BadInput
from scorekeeper.store.database import Unavailable
from scorekeeper.web.access.gate import admit, needs, still_welcome
from scorekeeper.web.routes.night import current_phone, current_view
from scorekeeper.web.screens import SCREENS
from scorekeeper.web.screens.view import NOTHING, Screen, View

from .updates import Updates

blueprint = Blueprint("stream", __name__)


@blueprint.get("/n/<night_id>/stream/<name>")
@needs("watcher")
def stream(night_id: str, name: str) -> Response:
    screen = SCREENS.get(name) or abort(404)
    drawn = request.args.get("drawn", 0, int)  # A page that has only just loaded need not be sent itself again.
    events = _events(
        screen, current_view()._replace(args=NOTHING), session["device"], Updates(screen, current_phone()), drawn
    )
    return Response(events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _events(screen: Screen, view: View, device_id: str, updates: Updates, drawn: int) -> Iterator[bytes]:
    """Runs after the request has gone, and holds no database connection while it waits."""
    app, night_id = view.app, view.visit.night_id
    with app.nights.hub.listening(night_id) as listener:
        while True:
            try:
                if listener.must_check:
                    listener.must_check = False
                    visit = admit(app, night_id, device_id)
                else:
                    ledger = app.nights.ledgers.at_least(night_id, max(listener.head, view.ledger.seq))
                    visit = still_welcome(view.visit._replace(ledger=ledger))
            except (Unavailable, BadInput):
                return  # The phone reconnects, and the gate tells it what is wrong.
            if visit is None:
                yield b"event: gone\ndata: gone\n\n"
                return
            if visit.ledger.seq < view.ledger.seq:
                return  # The database has been restored. A phone goes back in time only on a new connection.
            view = view._replace(visit=visit)
            yield b"event: state\ndata: %s\n\n" % updates.message(
                view, screen.live == "pushed" and view.ledger.seq != drawn
            )
            drawn = 0
            if visit.next_night:
                yield f"event: next\ndata: {view.root}/n/{visit.next_night}\n\n".encode()
            yield b""  # The server holds on to the last thing yielded for as long as the stream waits.
            while not listener.wait(app.config.machine.heartbeat_seconds):
                yield b"event: heartbeat\ndata: alive\n\n"
