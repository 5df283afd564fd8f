"""What this device has been part of: its nights, its crews' rule sets, and the rules that it last played by."""

from typing import NamedTuple

from flask import session

from scorekeeper.crew.rule_sets import RuleSet
from scorekeeper.rules import PRESETS, Settings
from scorekeeper.store import access, directory
from scorekeeper.store.access import Role
from scorekeeper.store.directory import Listing
from scorekeeper.web.services import services


class OwnNights(NamedTuple):
    roles: dict[str, Role]  # By the id of a night or a crew.
    listed: list[Listing]  # Newest first.

    def hosts(self, crew: str) -> bool:
        return self.roles.get(crew) == "host"

    @property
    def hosted(self) -> list[str]:
        return [scope for scope in self.roles if self.hosts(scope)]

    @property
    def taken_part_in(self) -> list[Listing]:
        """All but those that it can only read as a follower."""
        return [night for night in self.listed if night.id in self.roles or self.hosts(night.crew_id)]

    @property
    def rule_sets(self) -> list[RuleSet]:
        return services().rule_sets.of(*{night.crew_id for night in self.listed})

    @property
    def last_rules(self) -> Settings:
        """A phone with no history could be anybody's, so it gets the plain game with clean titles."""
        digests = map(services().crews.digest, self.listed)
        return next((digest.settings for digest in digests if digest.is_readable), PRESETS["standard"])


def own_nights() -> OwnNights:
    database = services().database
    roles = access.roles_of(database, session.get("device", ""))
    return OwnNights(roles, directory.nights_in(database, roles)[::-1])
