"""How this server is set up: its folders, its database, its address and its secret key."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urlsplit

import msgspec

from scorekeeper.machine import Machine
from scorekeeper.rules import BadInput

_PACKAGE = Path(__file__).parent
# A wheel carries templates/, static/ and migrations/ inside the package; a clone has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
MIN_SECRET = 32
MIN_PASSWORD = 8


class CannotStart(BadInput):
    """Something about this machine or its set-up needs fixing first. The message is one line."""


@dataclass(frozen=True)
class Config:
    machine: ClassVar[Machine] = Machine()

    host: str = "0.0.0.0"
    port: int = 8000
    data_dir: str = field(default_factory=machine.data_folder)
    database_url: str = field(default="", repr=False)
    public_url: str = ""
    proxies: int = 0
    start_password: str = field(default="", repr=False)
    secret_key: str = field(default="", repr=False)
    cookie_name: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.port <= 65535:
            raise CannotStart(f"A port is from 0 to 65535, not {self.port}.")
        if self.proxies < 0:
            raise CannotStart(f"The number of proxies is 0 or more, not {self.proxies}.")
        if self.start_password and len(self.start_password.strip()) < MIN_PASSWORD:
            raise CannotStart(f"The start password needs {MIN_PASSWORD} characters or more.")
        if self.public_url and not self.public_url.startswith(("http://", "https://")):
            raise CannotStart(f"The public URL must start with http:// or https://, and “{self.public_url}” does not.")

    @classmethod
    def load(cls, options: Mapping[str, Any]) -> "Config":
        """Take each value from the options, else from `SCOREKEEPER_<NAME>`, else its default."""
        names = [each.name for each in fields(cls)]
        values = {name: value for name in names if (value := os.environ.get(f"SCOREKEEPER_{name.upper()}"))}
        values |= {name: options[name] for name in names if options.get(name) is not None}
        try:
            return msgspec.convert(values, cls, strict=False)
        except msgspec.ValidationError as error:
            raise CannotStart(f"Check the options and SCOREKEEPER_ variables: {error}") from error

    @property
    def folder(self) -> Path:
        return Path(self.data_dir).expanduser().resolve()

    @property
    def url_prefix(self) -> str:
        return urlsplit(self.public_url).path.rstrip("/")

    def note_address(self) -> None:
        """Leave word of where this server listens, for the commands that print links to it."""
        (self.folder / "address.json").write_bytes(msgspec.json.encode([self.host, self.port, self.public_url]))

    def as_last_served(self) -> "Config":
        try:
            noted = (self.folder / "address.json").read_bytes()
            host, port, public_url = msgspec.json.decode(noted, type=tuple[str, int, str])
        except (OSError, ValueError):
            return self
        return replace(self, host=host, port=port, public_url=self.public_url or public_url)

    def secret(self, shared: bool) -> str:
        """The key that signs cookies. One machine makes its own; several must be given the same one."""
        if self.secret_key or shared:
            if len(self.secret_key) < MIN_SECRET:
                raise CannotStart(
                    f"Set SCOREKEEPER_SECRET_KEY to {MIN_SECRET} or more random characters, the same for every server "
                    "on this database."
                )
            return self.secret_key
        path = self.folder / "secret-key"
        with self.machine.lock(Path(f"{path}.lock")):
            path.touch(mode=0o600)
            if not path.stat().st_size:
                path.write_text(secrets.token_hex(32))
            key = path.read_text(errors="surrogateescape").strip()
        if not key or not key.isprintable():  # A zeroed file would make a key that anyone could guess.
            raise CannotStart(f"{path} is damaged. Restore it, or delete it and let every phone join again.")
        return key
