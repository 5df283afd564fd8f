"""Playing again: the next night of a crew."""

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.night.actions.house_rules import keeping
from scorekeeper.night.events import Person
from scorekeeper.rules import BadInput
from scorekeeper.rules.name_lists import read_names
from scorekeeper.service.crews import Crew
from scorekeeper.web.access.gate import needs
from scorekeeper.web.errors import FAILURES, explain
from scorekeeper.web.pages import page
from scorekeeper.web.services import services

from .starting import start_night
from .typed_names import reading_of

blueprint = Blueprint("again", __name__, url_prefix="/c/<crew_id>")


@blueprint.route("/again", methods=["GET", "POST"])
@needs("host")
def play_again(crew_id: str) -> ResponseReturnValue:
    crew, problem, status = services().crews.load(crew_id), "", 200
    roster, latest = crew.roster, crew.roster.latest
    ticked = [roster.person[player] for player in latest.stayed]
    if (after := request.form.get("same")) and after != crew.nights[-1].id and not latest.ended:
        return redirect(url_for("night.table", night_id=crew.nights[-1].id), 303)  # The night after that one is on.
    reading = reading_of("new")
    if request.method == "POST":
        ticked = ticked if "same" in request.form else request.form.getlist("players")
        try:
            people = _with_newcomers(crew, ticked, read_names(request.form.get("new", "")))
            if not reading.is_unseen:
                return start_night(people, keeping(latest.settings, request.form.getlist("keep")), crew_id)
        except FAILURES as error:
            status, problem = explain(error)
    people_shown = [roster.people[p] for p in dict.fromkeys([*ticked, *roster.people]) if p in roster.people]
    return page(
        "crew/again.html",
        crew=crew,
        titles=latest.settings.ladder,
        is_host=True,
        latest=latest,
        people=people_shown,
        ticked=ticked,
        problem=problem,
        typed=request.form,
        reading=reading,
        asking=reading.is_unseen and not problem,
    ), status


def _with_newcomers(crew: Crew, ticked: list[str], names: list[str]) -> list[Person]:
    """A typed name that the crew knows is that person, so it cannot also be someone new."""
    people = {player: crew.roster.people.get(player) or abort(404) for player in ticked}
    for person in services().crews.identify(crew.id, names, tonight=people.values()):
        if person.id in people:
            raise BadInput(f"“{person.name}” is already playing. For someone else of that name, add an initial.")
        people[person.id] = person
    return list(people.values())
