"""A phone without a browser, speaking real HTTP to a real server as the page's script does."""

import json
import re
import secrets
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPResponse
from typing import Any
from urllib.parse import urlencode

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
HTMX = {"HX-Request": "true"}


def found(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    assert match, f"no {pattern} in {text[:300]}"
    return match[1]


class Wire:
    def __init__(self, port: int) -> None:
        self.cookie = self.token = self.night = ""
        self.connect(port)

    def connect(self, port: int) -> None:
        self.port = port
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)

    def request(
        self, method: str, path: str, body: str | bytes | None = None, **headers: str
    ) -> tuple[HTTPResponse, bytes]:
        self.connection.request(
            method, path, body.encode() if isinstance(body, str) else body, {"Cookie": self.cookie, **headers}
        )
        response = self.connection.getresponse()
        self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return response, response.read()

    def get(self, path: str) -> str:
        response, body = self.request("GET", path)
        assert response.status == 200, (path, response.status)
        if token := re.search(rb'name="csrf-token" content="([^"]+)', body):
            self.token = token[1].decode()
        return body.decode()

    def form(self, **fields: object) -> str:
        return urlencode({"tap": secrets.token_hex(8), "csrf_token": self.token, **fields}, doseq=True)

    def post(self, path: str, **fields: object) -> str:
        """Send a plain form, and return where it leads."""
        response, body = self.request("POST", path, self.form(**fields), **FORM)
        assert response.status == 303, (response.status, body[-1500:])
        return response.getheader("Location", "")

    def start(self, players: str, rules: str = "87c") -> "Wire":
        self.get("/")
        self.night = self.post("/", players=players, rules=rules)
        return self

    def join(self, code: str) -> "Wire":
        self.get("/")
        self.night = self.post("/join", code=code).removesuffix("/board").removesuffix("/welcome")
        self.get(self.night)
        return self

    def code(self, link: str = "Join link") -> str:
        return found(rf'/join/(\w+)" aria-label="{link}"', self.get(f"{self.night}/invite"))

    def tap(self, do: str, screen: str = "", **fields: object) -> Any:
        return json.loads(self.request("POST", self.night + screen, self.form(do=do, **fields), **FORM, **HTMX)[1])

    def upload(self, data: bytes) -> tuple[HTTPResponse, bytes]:
        part = '--edge\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'
        head = f"{part.format('csrf_token', '')}{self.token}\r\n{part.format('file', '; filename=night.json')}"
        headers = {"Content-Type": "multipart/form-data; boundary=edge"}
        return self.request("POST", "/import", head.encode() + data + b"\r\n--edge--\r\n", **headers)

    def stream(self, screen: str = "table") -> Iterator[Any]:
        """Each state message, until the stream ends."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        try:
            connection.request("GET", f"{self.night}/stream/{screen}", headers={"Cookie": self.cookie})
            for line in connection.getresponse():
                if line.startswith(b"data: {"):
                    yield json.loads(line[6:])
        finally:
            connection.close()


def finish_form(html: str) -> tuple[str, int, list[str]]:
    """The round's id, the next place and the live players, from the table screen."""
    live = re.findall(r'<button id="for-(\w+)"\s+form="finish"', html)
    return found(r'name="round" value="(\w+)"', html), int(found(r'name="place" value="(\d+)"', html)), live
