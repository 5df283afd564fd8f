"""A rule set: house rules under a name, and the code that carries them from one server to another."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

import msgspec

from scorekeeper.night.baseline import read_settings, write_settings
from scorekeeper.rules import BadInput, Settings
from scorekeeper.rules.names import read_name

MAX_RULE_SETS = 30  # In one crew.
MAX_UNPACKED_BYTES = 64 * 1024
_Packed = tuple[str, dict[str, str]]  # The name, and the settings as a stored night holds them.
_IN_A_LINK = re.compile(r"/rules/([\w-]+)", re.ASCII)


class RuleSet(NamedTuple):
    name: str  # Empty for rules that nobody has named.
    settings: Settings

    @property
    def code(self) -> str:
        """Settings are written against the baseline, which never changes, so a code outlasts any change to a preset."""
        packed = msgspec.json.encode((self.name, write_settings(self.settings)))
        return urlsafe_b64encode(zlib.compress(packed, 9)).decode().rstrip("=")


def read_code(code: str) -> RuleSet:
    """Raises BadInput."""
    name, written = _unpack(code)
    try:
        settings = read_settings(written).changed({})
    except BadInput as error:
        raise BadInput("That link holds rules that this app cannot play. It may need a newer version.") from error
    return RuleSet(read_name(name) if name else "", settings)


def _unpack(code: str) -> _Packed:
    damaged = BadInput("That link to a rule set is cut short or damaged. Ask for it again.")
    inflater = zlib.decompressobj()
    try:
        packed = inflater.decompress(urlsafe_b64decode(f"{code}=="), MAX_UNPACKED_BYTES)
        unpacked = msgspec.json.decode(packed, type=_Packed)
    except (ValueError, zlib.error, msgspec.DecodeError) as error:
        raise damaged from error
    if not inflater.eof:  # The checksum comes last.
        raise damaged
    return unpacked


def code_in(pasted: str) -> str | None:
    """The code in a rule set's link, whichever server the link names."""
    codes: list[str] = _IN_A_LINK.findall(pasted)
    return max(codes, key=len, default=None)  # A server may itself be mounted under /rules.


def read_link(pasted: str) -> RuleSet:
    """Raises BadInput."""
    if not (code := code_in(pasted)):
        raise BadInput("That is not a link to a rule set. One has /rules/ in it.")
    return read_code(code)
