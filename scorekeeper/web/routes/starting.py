"""Starting a night: a new crew's first, or a crew's next."""

from collections.abc import Sequence
from contextlib import suppress

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.crew.rule_sets import RuleSet
from scorekeeper.night.events import Person
from scorekeeper.night.state import NO_ORDER, Finish
from scorekeeper.rules import BadInput, Settings
from scorekeeper.service.crews import Crew
from scorekeeper.service.next_night import (
    bring_along,
    bring_the_invited,
    end_night,
    just_played,
    pecking_order,
    running_night,
)
from scorekeeper.service.nights import Overtaken
from scorekeeper.store import directory
from scorekeeper.store.database import Taken
from scorekeeper.store.directory import Listing
from scorekeeper.web.access.devices import device, device_id, phone_id
from scorekeeper.web.access.rate_limits import NEW_NIGHTS
from scorekeeper.web.services import services

FULL = "This server is busy with the tables that are playing, and has no room for another. Try again in a few minutes."


def start_crew(people: Sequence[Person], settings: Settings, named: str) -> ResponseReturnValue:
    """The crew keeps the night's rules, if they are `named`."""
    return _to_the_table(_start(people, settings, None, named, NO_ORDER))


def start_next(
    crew: Crew, source: Listing, people: Sequence[Person], settings: Settings, named: str = ""
) -> ResponseReturnValue:
    """Play `source` again. The caller has found that no night is `in_the_way`."""
    app, earlier, running = services(), _earlier(crew), still_running(crew)
    order = pecking_order(app.crews, crew, source, people) if "carry_over" in request.form else NO_ORDER
    try:
        night = _start(people, settings, crew, named, order)
    except Overtaken:
        return redirect(request.script_root + request.path, 307)  # The same form again, which now meets that night.
    if earlier and app.crews.digest(previous := just_played(app.crews, earlier, source, night)).ended:
        bring_along(app.crews, previous, night)
    if running and request.form.get("end") == running.id:
        end_night(app.nights, running, phone_id(running.id, device_id()), tap_id=f"for-{night}")
        bring_along(app.crews, running, night)
    bring_the_invited(app.crews, crew, night)
    return _to_the_table(night)


def still_running(crew: Crew) -> Listing | None:
    return running_night(services().crews, _earlier(crew))


def in_the_way(crew: Crew) -> Listing | None:
    """A running night, unless the form says to end that very night or to play beside it."""
    running = still_running(crew)
    is_answered = running and running.id in (request.form.get("end"), request.form.get("beside"))
    return None if is_answered else running


def is_started(crew_id: str | None) -> bool:
    """Whether this very form has started its night already."""
    return bool(directory.nights_in(services().database, [_night_id(crew_id)]))


def _earlier(crew: Crew) -> list[Listing]:
    """The crew's nights, but for any that the other half of a double tap has started."""
    started = _night_id(crew.id)
    return [night for night in crew.nights if night.id != started]


def _night_id(crew_id: str | None) -> str:
    """It follows from the form and its tap id, so that a double tap or a reload starts one night."""
    return phone_id(f"{crew_id} {sorted(request.form.items(multi=True))}", device_id())


def _start(people: Sequence[Person], settings: Settings, crew: Crew | None, named: str, order: Finish) -> str:
    NEW_NIGHTS.check()
    if services().nights.load.is_full:
        abort(503, FULL)
    host, night = device(), _night_id(crew.id if crew else None)
    services().crews.start(night, people, settings, host, phone_id(night, host.id), crew, _utc_offset(), order)
    NEW_NIGHTS.spend()
    if named:
        [started] = directory.nights_in(services().database, [night])
        # The other half of a double tap may have kept them, and a crew that has no room or name for them plays on.
        with suppress(Taken, BadInput):
            services().rule_sets.keep(started.crew_id, RuleSet(named, settings))
    return night


def _to_the_table(night: str) -> ResponseReturnValue:
    return redirect(url_for("night.table", night_id=night), 303)


def _utc_offset() -> int | None:
    """The table's time zone, which its phone sends if it runs scripts."""
    minutes = request.form.get("utc_offset", type=int)
    return minutes if minutes is not None and abs(minutes) < 24 * 60 else None
