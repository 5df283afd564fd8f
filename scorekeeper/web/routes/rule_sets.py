"""Rule sets over HTTP: naming tonight's rules, opening a link to some, and deleting a crew's."""

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.crew.rule_sets import RuleSet, read_code, read_link
from scorekeeper.referee.comparison import compared
from scorekeeper.rules import PRESETS, BadInput
from scorekeeper.rules.names import read_name
from scorekeeper.rules.settings import PRESET_NAMES
from scorekeeper.service.rule_sets import NameInUse
from scorekeeper.web.access.addresses import invite_addresses, qr_image
from scorekeeper.web.access.gate import current_visit, needs, require
from scorekeeper.web.errors import FAILURES, explain
from scorekeeper.web.pages import page
from scorekeeper.web.screens.rulebook import ABOUT_PRESETS, rules_query
from scorekeeper.web.screens.view import Context
from scorekeeper.web.services import services

from .own_nights import own_nights

blueprint = Blueprint("rule_sets", __name__)
MAX_QR_BYTES = 1_200  # A longer link makes a code too fine for one phone to read off another.


@blueprint.get("/rules")
@needs("anyone")
def index() -> ResponseReturnValue:
    """Every way to play that this phone knows of, and a box for a link from any server."""
    problem, status = "", 200
    if pasted := request.args.get("link", "").strip():
        try:
            return redirect(url_for("rule_sets.sent", code=read_link(pasted).code), 303)
        except BadInput as error:
            status, problem = explain(error)
    presets = [(RuleSet(PRESET_NAMES[key], preset), ABOUT_PRESETS[key]) for key, preset in PRESETS.items()]
    return page("rules/index.html", kept=own_nights().rule_sets, presets=presets, link=pasted, problem=problem), status


@blueprint.get("/rules/<code>")
@needs("anyone")
def sent(code: str) -> str:
    rule_set, app, own = read_code(code), services(), own_nights()
    hosted = {night.crew_id: night for night in reversed(own.listed) if own.roles.get(night.crew_id) == "host"}
    keepers = [
        (crew, app.crews.digest(hosted[crew])) for crew, kept in app.rule_sets.by_crew(hosted) if kept == rule_set
    ]
    return page("rules/sent.html", keepers=keepers, query=rules_query(rule_set.settings), **to_send(rule_set))


@blueprint.route("/n/<night_id>/rule-set", methods=["GET", "POST"])
@needs("player")
def tonight(night_id: str) -> ResponseReturnValue:
    visit, problem, status, held = current_visit(), "", 200, None
    settings = visit.ledger.night.next_settings
    if request.method == "POST":
        if replacing := "replace" in request.form:
            require("host")
        try:
            name = read_name(request.form.get("name", ""))
            services().rule_sets.keep(visit.crew_id, RuleSet(name, settings), replacing)
            return redirect(url_for("rule_sets.tonight", name=name), 303)
        except FAILURES as error:
            status, problem = explain(error)
            held = error.held if isinstance(error, NameInUse) and g.role == "host" else None
    rule_set = RuleSet(request.args.get("name", ""), settings)  # The crew may keep these rules under several names.
    if rule_set not in services().rule_sets.of(visit.crew_id):
        rule_set = services().rule_sets.named(visit.crew_id, settings)
    return page("rules/tonight.html", typed=request.form, problem=problem, held=held, **to_send(rule_set)), status


@blueprint.post("/c/<crew_id>/rule-sets/delete")
@needs("host")
def delete(crew_id: str) -> ResponseReturnValue:
    services().rule_sets.delete(crew_id, request.form.get("name", ""))
    return redirect(url_for("rule_sets.index"), 303)


def to_send(rule_set: RuleSet) -> Context:
    config = services().config
    address = invite_addresses(config, request.url_root, by_host=False)[0]
    link = config.machine.link(address, url_for("rule_sets.sent", code=rule_set.code).removeprefix(request.script_root))
    return {
        "rule_set": rule_set,
        "comparison": compared(rule_set.settings),
        "link": link,
        "qr": qr_image(link) if len(link) <= MAX_QR_BYTES else None,
    }
