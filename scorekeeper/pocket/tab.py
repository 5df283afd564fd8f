"""One browser tab's app. `browser/python.js` calls it with requests, and stores what they change."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote, urljoin, urlsplit

from flask import Flask
from werkzeug.datastructures import Headers
from werkzeug.test import EnvironBuilder, run_wsgi_app

from scorekeeper.rules import BadInput
from scorekeeper.service.next_night import running_night
from scorekeeper.store import directory
from scorekeeper.store.database import Unavailable
from scorekeeper.web.live.stream import HAND_OVER, Stream
from scorekeeper.web.services import services_of

from .phone import OneSession

MOST_REDIRECTS = 10
LATEST_NIGHTS = 12  # Those among which a running one is looked for.
MID_NIGHT_MS = 24 * 3_600_000  # A night that nobody ends must not hold back updates for ever.
_CHANGE_COUNTER = slice(24, 28)  # In a SQLite file's header.


class Buffer(Protocol):
    """A Uint8Array, as Pyodide passes it."""

    def to_bytes(self) -> bytes: ...


class Answer(NamedTuple):
    address: str  # After any redirects.
    status: int
    headers: list[tuple[str, str]]
    body: Iterable[bytes]


class Tab:
    def __init__(self, app: Flask) -> None:
        self._app, self._services = app, services_of(app)
        self._file = Path(str(self._services.database.file))
        self._session = app.session_interface = OneSession()
        self._streams: dict[int, Stream] = {}
        self._woken: set[int] = set()
        self._pages: dict[tuple[str, str], str] = {}

    def session(self) -> str:
        return self._session.json

    def version(self) -> str:
        """Changes whenever there is something new to store."""
        with self._file.open("rb") as file:
            return file.read(_CHANGE_COUNTER.stop)[_CHANGE_COUNTER].hex() + self.session()

    def reload(self, session: str) -> None:
        """The file has been replaced by what is stored: another tab's work, or this one's less what was not saved."""
        self._session.json = session
        self._pages.clear()
        self._services.database.engine.dispose()
        self._services.nights.ledgers.forget_all()

    def answer(self, method: str, address: str, headers: str, body: Buffer) -> tuple[str, bytes]:
        """The headers, and all of the answer but its body, are JSON."""
        answer = self._follow(method, address, Headers(json.loads(headers)), body.to_bytes())
        return json.dumps(answer._replace(body=())._asdict()), b"".join(answer.body)

    def answer_unsaved(self, method: str, address: str, headers: str, body: Buffer) -> tuple[str, bytes]:
        """For when the browser will not store a change. The app then says so as it would of a full disk."""
        self._file.chmod(0o400)
        self._services.database.engine.dispose()
        try:
            return self.answer(method, address, headers, body)
        finally:
            self._file.chmod(0o600)
            self._services.database.engine.dispose()

    def open_stream(self, number: int, address: str) -> bool:
        """Returns whether the app accepted it."""

        def keep(stream: Stream) -> Iterable[bytes]:
            self._streams[number] = stream
            self._woken.add(number)
            stream.open(lambda: self._woken.add(number))
            return ()

        return self._ask("GET", address, Headers(), b"", **{HAND_OVER: keep}).status == 200

    def close_stream(self, number: int) -> None:
        self._woken.discard(number)
        if stream := self._streams.pop(number, None):
            stream.close()

    def news(self) -> str:
        """As JSON, the events of each stream that has any."""
        news = []
        while self._woken:
            stream = self._streams[number := self._woken.pop()]
            news.append({"number": number, "events": stream.news().decode(), "isOver": stream.is_over})
            if stream.is_over:
                self.close_stream(number)
        return json.dumps(news)

    def screens(self, showing: str) -> str:
        """As JSON, what the next opening shows while Python starts: the running night's table and its last screen."""
        with suppress(BadInput, Unavailable):
            if night := self._running_night(showing):
                table = f"{self._services.config.url_prefix}/n/{night.id}"
                last = showing if showing.startswith(table) else table
                ledger, pages = self._services.nights.ledgers.latest(night.id), self._drawn({table, last})
                screens = {
                    "last": last if last in pages else table,
                    "pages": pages,
                    "taps": [entry.tap for entry in ledger.recent],
                    "busyUntil": ledger.latest_at + MID_NIGHT_MS,
                }
                return json.dumps(screens)
        return json.dumps({"last": "", "pages": {}, "taps": [], "busyUntil": 0})

    def _running_night(self, showing: str) -> directory.Listing | None:
        nights, crews = directory.all_nights(self._services.database), self._services.crews
        shown = [night for night in nights if f"/n/{night.id}" in showing]
        return running_night(crews, shown) or running_night(crews, nights[-LATEST_NIGHTS:])

    def _drawn(self, addresses: set[str]) -> dict[str, str]:
        version, earlier = self.version(), self._pages
        self._pages = {}
        for address in addresses:
            if page := earlier.get((version, address)) or self._page(address):
                self._pages[version, address] = page
        return {address: page for (_, address), page in self._pages.items()}

    def _page(self, address: str) -> str:
        answer = self._ask("GET", address, Headers(), b"")
        is_a_page = answer.status == 200 and dict(answer.headers)["Content-Type"].startswith("text/html")
        return b"".join(answer.body).decode() if is_a_page else ""

    def _follow(self, method: str, address: str, headers: Headers, body: bytes) -> Answer:
        answer = self._ask(method, address, headers, body)
        for _ in range(MOST_REDIRECTS):
            if not (location := dict(answer.headers).get("Location")):
                break
            if answer.status not in (307, 308):
                method, body = "GET", b""
            answer = self._ask(method, urljoin(answer.address, location), headers, body)
        return answer

    def _ask(self, method: str, address: str, headers: Headers, body: bytes, **more: Any) -> Answer:
        config, asked = self._services.config, urlsplit(address)
        site = urlsplit(config.public_url)
        # The app looks for its prefix as the public URL writes it, and the builder takes one layer of quoting off.
        path = quote(config.url_prefix) + asked.path.removeprefix(config.url_prefix)
        request = EnvironBuilder(
            path, f"{site.scheme}://{site.netloc}", asked.query, method, headers=headers, data=body
        )
        chunks, status, sent = run_wsgi_app(self._app, request.get_environ() | more)
        return Answer(address, int(status[:3]), list(sent), chunks)
