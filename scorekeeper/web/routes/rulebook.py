"""The rulebook with no night: for a preset, a rule set, or the rules that this phone last played by."""

from flask import Blueprint, request
from markupsafe import Markup

from scorekeeper.crew.rule_sets import RuleSet, read_code
from scorekeeper.referee.court import court_for
from scorekeeper.referee.questions import question_from
from scorekeeper.web.access.gate import needs
from scorekeeper.web.pages import page
from scorekeeper.web.screens.rulebook import rulebook_context, rules_query
from scorekeeper.web.services import services

from .own_nights import own_nights

blueprint = Blueprint("open_rulebook", __name__)


@blueprint.get("/rulebook")
@needs("anyone")
def rulebook() -> str:
    question = question_from(request.args.items(multi=True))
    if question.rules or question.set:
        return _rulebook(RuleSet("", court_for(question, None).settings), question.query)
    own = own_nights()
    settings = own.last_rules
    rule_set = next((each for each in own.rule_sets if each.settings == settings), RuleSet("", settings))
    return _rulebook(rule_set, rules_query(settings))


@blueprint.get("/rules/<code>/rulebook")
@needs("anyone")
def of_rule_set(code: str) -> str:
    rule_set = read_code(code)
    return _rulebook(rule_set, rules_query(rule_set.settings))


def _rulebook(rule_set: RuleSet, query: str) -> str:
    html = services().render("night/rulebook.html", query=query, **rulebook_context(rule_set))
    return page("open.html", title="Rulebook", content=Markup(html))
