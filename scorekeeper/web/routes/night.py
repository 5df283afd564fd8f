"""A night's screens over HTTP. GET draws one; POST runs a command and draws the screen that it came from."""

from flask import Blueprint, Response, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.night.commands import Undo
from scorekeeper.night.replies import Reply
from scorekeeper.pacing import give_way
from scorekeeper.store.database import Unavailable
from scorekeeper.web.access.devices import phone_id
from scorekeeper.web.access.gate import current_visit, needs, require
from scorekeeper.web.access.guests import NOBODY
from scorekeeper.web.errors import explain
from scorekeeper.web.forms import command_fields
from scorekeeper.web.live import taps
from scorekeeper.web.live.frame import Phone, frame, render_frame
from scorekeeper.web.live.updates import Updates, basis, last_tap
from scorekeeper.web.pages import page, wants_a_part
from scorekeeper.web.screens import SCREENS
from scorekeeper.web.screens.table import RING_SCREENS
from scorekeeper.web.screens.view import RefusedForm, Screen, View, fragment, render
from scorekeeper.web.services import services

blueprint = Blueprint("night", __name__, url_prefix="/n/<night_id>")


def current_view() -> View:
    return View(services(), current_visit(), request.script_root, request.args)


def current_phone() -> Phone:
    return Phone(phone_id(current_visit().night_id, session["device"]), session.get("who", ""))


def _route(screen: Screen) -> None:
    @blueprint.route(screen.path(), endpoint=screen.name, methods=["GET", "POST"])
    @needs(screen.needs)
    def serve(night_id: str) -> ResponseReturnValue:
        view = current_view()
        if request.method == "POST":
            require("player")
            return _reply(screen, view) if wants_a_part() else _reply_with_page(screen, view)
        if screen.name == "board" and view.visit.next_night and not wants_a_part():
            return redirect(url_for("night.board", night_id=view.visit.next_night), 303)  # An old TV only reloads.
        return fragment(screen, view) if wants_a_part() else _page(screen, view, fragment(screen, view))


def _reply(screen: Screen, view: View) -> Response:
    phone = current_phone()
    view, reply = taps.submit(view, phone)
    give_way()  # To the other phones, since this one shows the tap already.
    undo = command_fields(Undo(reply.stored)) if reply.stored else None  # For a tap cancelled on its way.
    message = Updates(screen, phone).message(view, True, **taps.for_the_phone(reply), undo=undo, go=_destination(view))
    return Response(message, 422 if reply.status == "refused" else 200, mimetype="application/json")


def _reply_with_page(screen: Screen, view: View) -> ResponseReturnValue:
    status = 422
    try:
        view, reply = taps.submit(view, current_phone())
    except Unavailable as error:
        status, text = explain(error)
        reply = Reply("refused", text)
    if reply.status == "refused":
        html = render(screen, view, form := RefusedForm(reply.say, request.form))
        is_beside_its_field = form.is_shown and not reply.fixes
        return _page(screen, view, html, None if is_beside_its_field else reply), status
    if reply.worth_saying and reply.say:
        return _page(screen, view, fragment(screen, view), reply)
    return redirect(_destination(view) or _this_address(), 303)


def _destination(view: View) -> str | None:
    screen = SCREENS.get(request.form.get("then", ""))
    return screen and view.url + screen.path()


def _page(screen: Screen, view: View, html: str, notice: Reply | None = None) -> str:
    phone = current_phone()
    around = frame(screen, view, phone)
    return page(
        "night.html",
        screen=screen,
        is_at_table=screen in RING_SCREENS,
        title=around.title,
        frame=Markup(render_frame(view, around)),
        content=Markup(html),
        source=_this_address(),
        seq=view.ledger.seq,
        basis=basis(view.night),
        last_tap=last_tap(view.night, phone),
        notice=notice and taps.for_the_phone(notice),
    )


def _this_address() -> str:
    return request.script_root + request.full_path.rstrip("?")


for each in SCREENS.values():
    _route(each)


@blueprint.post("/who")
@needs("watcher")
def say_who(night_id: str) -> ResponseReturnValue:
    """Kept in the cookie. A player keeps their id from night to night, so the next night knows too."""
    player = request.form.get("player", "")
    session["who"] = current_visit().ledger.night.player(player).id if player else NOBODY
    return redirect(_destination(current_view()) or url_for("night.table"), 303)
