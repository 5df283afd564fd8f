"""Where a host moves nights into a crew, asks a friend for one, answers a request, and takes a move back."""

from typing import NamedTuple

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.crew.digest import Digest
from scorekeeper.rules import BadInput
from scorekeeper.service import moves
from scorekeeper.service.crews import Crew
from scorekeeper.store import directory
from scorekeeper.store.directory import Listing
from scorekeeper.store.moves import Move, concerning
from scorekeeper.web.access.gate import needs
from scorekeeper.web.errors import FAILURES, explain
from scorekeeper.web.pages import page
from scorekeeper.web.screens.more import described
from scorekeeper.web.services import services

from .crew import OUT_OF_DATE
from .own_nights import OwnNights, own_nights

blueprint = Blueprint("moves", __name__, url_prefix="/c/<crew_id>")
OFFERED_NIGHTS = 20


class Offer(NamedTuple):
    """A night of another crew, and what moving it would do."""

    night: Listing
    digest: Digest
    is_own: bool  # Otherwise its host has to agree.
    known: list[str]  # The names that would count as this crew's people,
    new: list[str]  # and those that would not.
    season: str


@blueprint.route("/moves", methods=["GET", "POST"])
@needs("host", even_if_empty=True)
def manage(crew_id: str) -> ResponseReturnValue:
    app, own, problem, status = services(), own_nights(), "", 200
    if request.method == "POST":
        try:
            _change(crew_id, own, request.form.get("do", ""))
            is_kept = own_nights().hosts(crew_id)  # Not if the only night that it had left has gone back.
            return redirect(url_for("moves.manage" if is_kept else "home.home"), 303)
        except FAILURES as error:
            status, problem = explain(error)
    crew, listed = app.crews.load(crew_id), concerning(app.database, [crew_id])
    shown_above = {move.night_id for move in listed}
    offered = [night for night in _apart(crew_id, own) if night.id not in shown_above][:OFFERED_NIGHTS]
    return page(
        "crew/moves.html",
        crew=crew,
        moves=described(app, listed),
        offers=[_offer(crew, night, own) for night in offered if crew.nights],
        problem=problem,
    ), status


def _apart(crew_id: str, own: OwnNights) -> list[Listing]:
    """The nights of other crews that this device hosts or has joined, newest first."""
    return [night for night in own.taken_part_in if night.crew_id != crew_id]


def _offer(crew: Crew, night: Listing, own: OwnNights) -> Offer:
    digest = services().crews.digest(night)
    names = [player.name for player in digest.players.values()]
    known = [name for name in names if crew.roster.named(name)]
    season = next((season.name for season in crew.seasons if season.holds(night.started_at)), "")
    return Offer(night, digest, own.hosts(night.crew_id), known, [name for name in names if name not in known], season)


def _change(crew_id: str, own: OwnNights, action: str) -> None:
    """Each action names the crew that the night is to end up in, so that the second half of a double tap is idle."""
    app, night_id, to_crew = services(), request.form.get("night", ""), request.form.get("to", crew_id)
    if action not in ("move", "agree", "back", "drop"):
        raise BadInput(OUT_OF_DATE)
    found = directory.nights_in(app.database, [night_id]) if night_id.isalnum() else []
    night = next((night for night in found if night.id == night_id), None) or abort(404, OUT_OF_DATE)
    listed = concerning(app.database, [crew_id])
    asked = Move(night.id, night.crew_id, to_crew)
    may_agree = night.crew_id == crew_id and asked in listed
    may_take_back = Move(night.id, to_crew, night.crew_id, is_made=True) in listed
    if action == "drop":
        if asked in listed:
            moves.drop_request(app.crews, asked)
    elif night.crew_id == to_crew:
        return
    elif action == "move":
        if night not in _apart(crew_id, own):
            abort(404, OUT_OF_DATE)
        if own.hosts(night.crew_id):
            moves.move(app.crews, night, crew_id)
        else:
            moves.ask(app.crews, night, crew_id)
    elif (action == "agree" and may_agree) or (action == "back" and may_take_back):
        moves.move(app.crews, night, to_crew)
    else:
        raise BadInput(OUT_OF_DATE)
