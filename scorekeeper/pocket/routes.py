"""The few pages that only a phone on its own has."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.rules import BadInput
from scorekeeper.service.transfer import import_file
from scorekeeper.web.access.devices import device
from scorekeeper.web.access.gate import current_visit, needs
from scorekeeper.web.pages import page
from scorekeeper.web.routes.own_nights import own_nights
from scorekeeper.web.routes.rule_sets import to_send
from scorekeeper.web.screens.view import Context
from scorekeeper.web.services import services

from .backups import crews_in

blueprint = Blueprint("pocket", __name__)
MAX_BACKUP_BYTES = 1 << 30


@blueprint.before_app_request
def follow_link() -> ResponseReturnValue | None:
    """A link for someone else names the start page, and has the page that it means as its query."""
    if request.path == "/" and request.query_string.startswith((b"/rules/", b"%2Frules%2F")):
        return redirect(request.script_root + next(iter(request.args)), 303)
    return None


@blueprint.app_template_global()
def rules_to_send() -> Context:
    visit = current_visit()
    return to_send(services().rule_sets.named(visit.crew_id, visit.ledger.night.next_settings))


@blueprint.url_value_preprocessor
def allow_a_large_file(*_: object) -> None:
    """This runs before the form is read for its token."""
    request.max_content_length = MAX_BACKUP_BYTES


@blueprint.post("/restore")
@needs("anyone")
def restore() -> str:
    app = services()
    if not (file := request.files.get("file")):
        raise BadInput("Choose a backup first.")
    hosted, outcomes = own_nights().hosted, []  # As it was before, so that the backup's crews stay apart.
    for name, exported in crews_in(file.read(), app.config):
        try:
            outcomes.append((name, import_file(app.crews, exported, device(), hosted).changes.in_words))
        except BadInput as error:
            outcomes.append((name, f"The crew was left out. {error}"))
    return page("pocket/restored.html", outcomes=outcomes)
