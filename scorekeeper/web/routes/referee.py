"""The referee for any preset, with no night."""

from flask import Blueprint, request
from markupsafe import Markup

from scorekeeper.web.access.gate import needs
from scorekeeper.web.pages import page, wants_a_part
from scorekeeper.web.screens.referee import referee_context
from scorekeeper.web.services import services

blueprint = Blueprint("open_referee", __name__)


@blueprint.get("/referee")
@needs("anyone")
def referee() -> str:
    html = services().render("night/referee.html", **referee_context(request.args, None))
    return html if wants_a_part() else page("open.html", title="Referee", content=Markup(html))
