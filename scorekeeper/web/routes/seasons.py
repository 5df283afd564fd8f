"""Where a host starts, closes, reopens, renames and removes a crew's seasons."""

from functools import partial

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.clock import now
from scorekeeper.crew import seasons
from scorekeeper.crew.seasons import Season
from scorekeeper.rules import BadInput
from scorekeeper.service.crews import Crew
from scorekeeper.web.access.gate import needs
from scorekeeper.web.errors import FAILURES, explain
from scorekeeper.web.services import services

from .crew import OUT_OF_DATE, crew_page

blueprint = Blueprint("seasons", __name__, url_prefix="/c/<crew_id>")


@blueprint.route("/seasons", methods=["GET", "POST"])
@needs("host")
def manage(crew_id: str) -> ResponseReturnValue:
    crews = services().crews
    crew, problem, status = crews.load(crew_id), "", 200
    if request.method == "POST":
        try:
            crews.change_seasons(crew_id, partial(_changed, crew))
            return redirect(_page_after_the_change(), 303)
        except FAILURES as error:
            status, problem = explain(error)
    free_from = seasons.free_from(crew.seasons)
    return crew_page(
        "seasons",
        crew,
        periods=crew.periods(),
        running=seasons.running(crew.seasons),
        next_name=seasons.next_name(crew.seasons),
        first_nights=[digest for digest in crew.roster.digests if digest.started_at >= free_from],
        typed=request.form,
        problem=problem,
    ), status


def _changed(crew: Crew, kept: list[Season]) -> list[Season]:
    form = request.form
    action, key, name = form.get("do"), form.get("season", ""), form.get("name", "")
    # Even if the clock has been set back, this comes after every night and season so far.
    from_now = max(now(), crew.nights[-1].started_at + 1, seasons.free_from(kept))
    if action == "start":
        starts = {str(night.started_at): night.started_at for night in crew.nights} | {"": from_now}
        if form.get("first", "") in starts:
            return seasons.started(kept, name, starts[form.get("first", "")])
    elif action == "close":
        return seasons.closed(kept, key, from_now)
    elif action == "reopen":
        return seasons.reopened(kept, key)
    elif action == "rename":
        return seasons.renamed(kept, key, name)
    elif action == "remove":
        return seasons.removed(kept, key)
    raise BadInput(OUT_OF_DATE)


def _page_after_the_change() -> str:
    if request.form["do"] == "close":
        return url_for("crew.record", period=request.form["season"])
    return url_for("seasons.manage")
