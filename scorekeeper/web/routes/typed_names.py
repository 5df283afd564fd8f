"""A list of names in a form: showing it as it was read, while it is typed and before a night starts on it."""

from typing import NamedTuple

from flask import Blueprint, request

from scorekeeper.rules import BadInput
from scorekeeper.rules.name_lists import is_as_typed, read_names
from scorekeeper.web.access.gate import needs
from scorekeeper.web.services import services

blueprint = Blueprint("typed_names", __name__)


class Reading(NamedTuple):
    names: list[str]
    problem: str = ""
    to_confirm: str = ""  # Where reading changed what was typed: what the form sends back, to say that it was shown.

    @property
    def is_unseen(self) -> bool:
        return self.to_confirm not in ("", request.form.get("shown"))


def reading_of(field: str) -> Reading:
    text = request.form.get(field, "")
    try:
        names = read_names(text)
    except BadInput as error:
        return Reading([], str(error))
    return Reading(names, to_confirm="" if is_as_typed(names, text) else "|".join(names))


@blueprint.post("/as-read/<any(players, new):field>")
@needs("anyone")
def preview(field: str) -> str:
    return services().render("parts/as-read.html", reading=reading_of(field))
