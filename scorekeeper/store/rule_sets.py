"""The rule sets that crews keep."""

from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.crew.people import numbered
from scorekeeper.rules.names import name_key

from .database import Database
from .models import RuleSetRow


class Kept(NamedTuple):
    crew_id: str
    name: str
    settings: str  # As JSON.


_KEPT = select(RuleSetRow.crew_id, RuleSetRow.name, RuleSetRow.settings).order_by(RuleSetRow.name_key)


def kept_by(database: Database, crews: Collection[str]) -> list[Kept]:
    return [Kept(*row) for row in database.rows(_KEPT.where(RuleSetRow.crew_id.in_(crews)))]


def add(connection: Connection, kept: Kept) -> None:
    """Raises Taken if the crew has a set of that name."""
    connection.execute(insert(RuleSetRow).values(name_key=name_key(kept.name), **kept._asdict()))


def remove(connection: Connection, crew: str, name: str) -> None:
    connection.execute(delete(RuleSetRow).where(RuleSetRow.crew_id == crew, RuleSetRow.name_key == name_key(name)))


def remove_all(connection: Connection, crew: str) -> None:
    connection.execute(delete(RuleSetRow).where(RuleSetRow.crew_id == crew))


def copy_all(connection: Connection, source: str, crew: str) -> None:
    """Give a crew the sets of another. Different rules under a name that it already uses get a number."""
    held = {name_key(kept.name): kept.settings for kept in _of(connection, crew)}
    for kept in _of(connection, source):
        name = _name_for(kept, held)
        if name_key(name) not in held:
            held[name_key(name)] = kept.settings
            add(connection, Kept(crew, name, kept.settings))


def _of(connection: Connection, crew: str) -> list[Kept]:
    return [Kept(*row) for row in connection.execute(_KEPT.where(RuleSetRow.crew_id == crew))]


def _name_for(kept: Kept, held: dict[str, str]) -> str:
    names = chain([kept.name], numbered(kept.name))
    return next(name for name in names if held.get(name_key(name), kept.settings) == kept.settings)
