"""A night's digest and ratings as they are stored, each with a basis that says whether it still holds."""

from collections.abc import Mapping
from dataclasses import astuple
from fractions import Fraction
from hashlib import blake2b
from typing import Any

import msgspec

from scorekeeper.crew.digest import Digest
from scorekeeper.crew.ratings import Skill
from scorekeeper.night.baseline import read_settings, write_settings
from scorekeeper.night.events import Person
from scorekeeper.night.reports.standings import Standing
from scorekeeper.night.state import Finish
from scorekeeper.store.directory import Listing
from scorekeeper.store.summaries import Summary

VERSION = 2  # Raise it when a digest or a rating would come out differently. A test notices.


class _Digest(msgspec.Struct, array_like=True):
    """The fields of a `Digest`. Points that are a fraction are text."""

    key: str
    started_at: int
    utc_offset: int | None
    ended: bool
    settings: dict[str, str]
    players: dict[str, Person]
    as_arrived: dict[str, Person]
    stayed: list[str]
    finishes: tuple[Finish, ...]
    playing: list[str]
    standings: list[list[Any]]
    made_rules: list[str]
    is_readable: bool


_encode = msgspec.json.Encoder(enc_hook=str).encode
_decode_digest = msgspec.json.Decoder(_Digest).decode
_decode_skills = msgspec.json.Decoder(dict[str, Skill]).decode


def of_digest(night: Listing, digest: Digest) -> Summary:
    plain: dict[str, Any] = {
        "settings": write_settings(digest.settings),
        "standings": [*map(astuple, digest.standings)],
    }
    return Summary(_end_of_log(night), _encode(_Digest(**digest._asdict() | plain)).decode())


def digest_in(summary: Summary | None, night: Listing) -> Digest | None:
    if summary is None or summary.basis != _end_of_log(night):
        return None
    try:
        stored = _decode_digest(summary.body)
    except msgspec.DecodeError:
        return None
    standings = [Standing(*row) for row in stored.standings]
    for row in standings:
        if isinstance(row.points, str):
            row.points = Fraction(row.points)
    rich: dict[str, Any] = {"settings": read_settings(stored.settings), "standings": standings}
    return Digest(**msgspec.structs.asdict(stored) | rich)


def _end_of_log(night: Listing) -> str:
    return f"{VERSION} {night.head} {night.last_tap}"


def rating_basis(earlier: str, finishes: tuple[Finish, ...]) -> str:
    """Ratings follow from a night's rounds and from those of every earlier night, which `earlier` stands for."""
    return blake2b(_encode((VERSION, earlier, finishes)), digest_size=16).hexdigest()


def of_ratings(basis: str, changed: Mapping[str, Skill]) -> Summary:
    return Summary(basis, _encode(changed).decode())


def ratings_in(summary: Summary | None, basis: str) -> dict[str, Skill] | None:
    """The skills of those who played that night."""
    try:
        return _decode_skills(summary.body) if summary and summary.basis == basis else None
    except msgspec.DecodeError:
        return None
