"""The referee and the rulebook for any preset, with no night."""

from flask import Blueprint, request
from markupsafe import Markup

from scorekeeper.web.access.gate import needs
from scorekeeper.web.forms import read_fields
from scorekeeper.web.pages import page
from scorekeeper.web.questions import Question, court_for
from scorekeeper.web.screens.referee import referee_context
from scorekeeper.web.screens.rulebook import rulebook_context
from scorekeeper.web.services import htmx, services

blueprint = Blueprint("open_referee", __name__)


@blueprint.get("/referee")
@needs("anyone")
def referee() -> str:
    html = services().render("night/referee.html", url=request.script_root, **referee_context(request.args, None))
    return html if htmx else page("open.html", title="Referee", content=Markup(html))


@blueprint.get("/rulebook")
@needs("anyone")
def rulebook() -> str:
    question = read_fields(request.args, Question)
    context = rulebook_context(court_for(question, None).settings)
    html = services().render("night/rulebook.html", url=request.script_root, query=question.query, **context)
    return page("open.html", title="Rulebook", content=Markup(html))
