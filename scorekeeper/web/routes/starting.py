"""Starting a night, from the home page or from a crew's."""

from collections.abc import Sequence
from contextlib import suppress

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.crew.rule_sets import RuleSet
from scorekeeper.night.events import Person
from scorekeeper.rules import Settings
from scorekeeper.store import directory
from scorekeeper.store.database import Taken
from scorekeeper.web.access.devices import device, phone_id
from scorekeeper.web.access.rate_limits import NEW_NIGHTS
from scorekeeper.web.services import services


def start_night(
    people: Sequence[Person], settings: Settings, crew: str | None = None, named: str = ""
) -> ResponseReturnValue:
    """The night's crew keeps its rules, if they are `named`."""
    NEW_NIGHTS.check()
    host = device()
    # The id follows from the form and its tap id, so that a double tap or a reload starts one night.
    night = phone_id(f"{crew} {sorted(request.form.items(multi=True))}", host.id)
    services().crews.start(night, people, settings, host, phone_id(night, host.id), crew, _utc_offset())
    NEW_NIGHTS.spend()
    if named:
        [started] = directory.nights_in(services().database, [night])
        with suppress(Taken):  # By the other half of a double tap.
            services().rule_sets.keep(started.crew_id, RuleSet(named, settings))
    return redirect(url_for("night.table", night_id=night), 303)


def _utc_offset() -> int | None:
    """The table's time zone, which its phone sends if it runs scripts."""
    minutes = request.form.get("utc_offset", type=int)
    return minutes if minutes is not None and abs(minutes) < 24 * 60 else None
