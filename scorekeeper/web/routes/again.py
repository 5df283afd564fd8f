"""Playing again: a host starting a crew's next night, and the table's phones following into it."""

from flask import Blueprint, abort, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.night.actions.house_rules import keeping
from scorekeeper.night.events import Person
from scorekeeper.rules import BadInput
from scorekeeper.rules.name_lists import read_names
from scorekeeper.service.crews import Crew
from scorekeeper.store.directory import Listing
from scorekeeper.store.following import night_after
from scorekeeper.web.access.gate import current_visit, needs
from scorekeeper.web.errors import FAILURES, explain
from scorekeeper.web.pages import page
from scorekeeper.web.services import services

from .starting import in_the_way, start_next, still_running
from .typed_names import reading_of

blueprint = Blueprint("again", __name__)
_NOT_IN_THE_CREW = "Someone who was ticked is no longer in this crew. Check the list and try again."


@blueprint.route("/c/<crew_id>/again", methods=["GET", "POST"])
@needs("host")
def play_again(crew_id: str) -> ResponseReturnValue:
    """`same` names a night to play again in one tap, and `after` the night that the list of ticks starts from."""
    crews, form, problem, status = services().crews, request.form, "", 200
    crew = crews.load(crew_id)
    source, running, reading = _source(crew), still_running(crew), reading_of("new")
    played, roster = crews.digest(source), crew.roster
    ticked = [roster.person[player] for player in played.stayed]
    if request.method == "POST":
        if running and "same" in form and played.ended and night_after(crews.database, source.id) == running.id:
            return redirect(url_for("night.table", night_id=running.id), 303)  # Somebody has played it again already.
        ticked = ticked if "same" in form else form.getlist("players")
        try:
            people = _with_newcomers(crew, ticked, read_names(form.get("new", "")))
            if not reading.is_unseen and not in_the_way(crew):
                return start_next(crew, source, people, keeping(played.settings, form.getlist("keep")))
        except FAILURES as error:
            status, problem = explain(error)
    return page(
        "crew/again.html",
        crew=crew,
        source=source,
        played=played,
        running=running and (running, crews.digest(running)),
        people=[roster.people[p] for p in dict.fromkeys([*ticked, *roster.people]) if p in roster.people],
        ticked=ticked,
        problem=problem,
        typed=form,
        reading=reading,
        asking=reading.is_unseen and not problem,
    ), status


def _source(crew: Crew) -> Listing:
    """The night that is being played again: the one named, or else the latest that can be read."""
    named = request.form.get("same") or request.values.get("after")
    readable = [night for night, digest in zip(crew.nights, crew.roster.digests, strict=True) if digest.is_readable]
    return next((night for night in readable if night.id == named), (readable or crew.nights)[-1])


def _with_newcomers(crew: Crew, ticked: list[str], names: list[str]) -> list[Person]:
    """A typed name that the crew knows is that person, so it cannot also be someone new."""
    persons = [crew.roster.person.get(player) or abort(404, _NOT_IN_THE_CREW) for player in ticked]
    people = {person: crew.roster.people[person] for person in persons}
    for person in services().crews.identify(crew.id, names, tonight=people.values()):
        if person.id in people:
            raise BadInput(f"“{person.name}” is already playing. For someone else of that name, add an initial.")
        people[person.id] = person
    return list(people.values())


@blueprint.get("/n/<night_id>/next")
@needs("watcher")
def follow(night_id: str) -> ResponseReturnValue:
    """On to the table that this device has been brought along to, still as the same person after any merge."""
    visit = current_visit()
    if visit.next_night and "who" in session:
        session["who"] = services().crews.load(visit.crew_id).roster.person.get(session["who"], session["who"])
    return redirect(url_for("night.table", night_id=visit.next_night or night_id), 303)
