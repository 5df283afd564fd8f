"""The referee and the rulebook for any preset, with no night."""

from flask import Blueprint, request
from markupsafe import Markup

from scorekeeper.referee.court import court_for
from scorekeeper.referee.questions import question_from
from scorekeeper.web.access.gate import needs
from scorekeeper.web.pages import page, wants_a_part
from scorekeeper.web.screens.referee import referee_context
from scorekeeper.web.screens.rulebook import rulebook_context
from scorekeeper.web.services import services

blueprint = Blueprint("open_referee", __name__)


@blueprint.get("/referee")
@needs("anyone")
def referee() -> str:
    html = services().render("night/referee.html", **referee_context(request.args, None))
    return html if wants_a_part() else page("open.html", title="Referee", content=Markup(html))


@blueprint.get("/rulebook")
@needs("anyone")
def rulebook() -> str:
    question = question_from(request.args.items(multi=True))
    context = rulebook_context(court_for(question, None).settings)
    html = services().render("night/rulebook.html", query=question.query, **context)
    return page("open.html", title="Rulebook", content=Markup(html))
