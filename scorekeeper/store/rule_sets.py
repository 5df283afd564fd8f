"""The rule sets that crews keep."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.crew.people import numbered
from scorekeeper.crew.rule_sets import MAX_RULE_SETS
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


def of(connection: Connection, crew: str) -> list[Kept]:
    return [Kept(*row) for row in connection.execute(_KEPT.where(RuleSetRow.crew_id == crew))]


def take_in(connection: Connection, crew: str, sets: Iterable[Kept]) -> list[str]:
    """Give a crew copies of these while it has room, and return their names.

    Under a name that it already uses, rules that it does not have get a number, and those that it has are left out.
    """
    held, added = {name_key(kept.name): kept.settings for kept in of(connection, crew)}, []
    for kept in sets:
        is_had = name_key(kept.name) in held and kept.settings in held.values()
        if not is_had and len(held) < MAX_RULE_SETS:
            name = next(name for name in chain([kept.name], numbered(kept.name)) if name_key(name) not in held)
            held[name_key(name)] = kept.settings
            add(connection, Kept(crew, name, kept.settings))
            added.append(name)
    return added
