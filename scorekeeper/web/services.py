"""What one app's views share."""

from typing import Any

from cachetools import LRUCache
from flask import Flask, current_app
from flask_htmx import HTMX

from scorekeeper.config import Config
from scorekeeper.service.crews import Crews
from scorekeeper.service.nights import Nights
from scorekeeper.service.rule_sets import RuleSets

CACHED_FRAGMENT_BYTES = 16_000_000

htmx = HTMX()


class Services:
    def __init__(self, config: Config, nights: Nights, crews: Crews, flask: Flask) -> None:
        self.config, self.nights, self.crews, self.flask = config, nights, crews, flask
        self.database, self.rule_sets = nights.database, RuleSets(nights)
        # By (night, ...): the sequence number rendered, and the HTML as a JSON string.
        self.fragments: LRUCache[tuple[str, ...], tuple[int, bytes]] = LRUCache(
            CACHED_FRAGMENT_BYTES, lambda cached: len(cached[1]) + 500
        )
        nights.ledgers.on_forget.append(self._forget)
        self._following = False

    def render(self, template: str, /, **context: Any) -> str:
        """Without Flask's context processors, so that nothing personal can reach a rendering that phones share."""
        return self.flask.jinja_env.get_template(template).render(context)

    def follow_other_processes(self) -> None:
        """Starts with the first request, since a thread would not survive a server's fork."""
        if not self._following:
            self._following = True
            self.config.machine.in_background(self.nights.follow_other_processes)

    def _forget(self, night: str | None) -> None:
        for key in [key for key in self.fragments if night in (None, key[0])]:
            del self.fragments[key]


def services_of(app: Flask) -> Services:
    found: Services = app.extensions["scorekeeper"]
    return found


def services() -> Services:
    return services_of(current_app)
