"""What surrounds every screen of a night: the heading, Undo, moments, the tabs and this phone's own player."""

from functools import lru_cache
from typing import NamedTuple

from scorekeeper.night.actions.ending import ending_by
from scorekeeper.night.events import WentOut
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.limits import BUSY_TABLES
from scorekeeper.night.reports.history import undo_name
from scorekeeper.night.reports.moments import Moment
from scorekeeper.night.reports.news import News, news
from scorekeeper.night.reports.own_line import OwnLine, own_line
from scorekeeper.web.addressing import within_night
from scorekeeper.web.screens.table import RING_SCREENS
from scorekeeper.web.screens.view import Screen, View
from scorekeeper.web.services import Services


class Phone(NamedTuple):
    id: str
    who: str  # The player that it said it is, if any.


class UndoButton(NamedTuple):
    action: int = 0
    what: str = "nothing to undo"
    frees: str = ""  # The player whose place in this round it takes back, so that the outbox can count on.


class Frame(NamedTuple):
    title: str
    tab: str
    drinks: bool
    news: News | None
    moment: Moment | None
    undo: UndoButton | None
    me: OwnLine | None


def frame(screen: Screen, view: View, phone: Phone, moment: Moment | None = None) -> Frame:
    """A moment is for a phone that was watching, so a page that is opened later is given none."""
    night = view.night
    is_personal = phone.who in night.players and screen in RING_SCREENS and not night.ended
    return Frame(
        screen.heading(night),
        screen.tab,
        night.settings.drinks,
        news(view.ledger) if night.ended else None,
        moment,
        _undo(view.ledger, phone) if view.visit.may_record else None,
        own_line(night, phone.who) if is_personal else None,
    )


def render_frame(view: View, values: Frame) -> str:
    place = view.app, view.root, view.visit.night_id
    return _top(*place, values) + _tabs(*place, values.tab, values.drinks)


@lru_cache(64)  # A tap's reply and that phone's stream need the same one.
def _top(app: Services, root: str, night_id: str, values: Frame) -> str:
    with within_night(app.flask, root, night_id):
        return app.render("frame.html", **values._asdict())


@lru_cache(BUSY_TABLES)
def _tabs(app: Services, root: str, night_id: str, tab: str, drinks: bool) -> str:
    with within_night(app.flask, root, night_id):
        return app.render("tabs.html", tab=tab, drinks=drinks)


def _undo(ledger: Ledger, phone: Phone) -> UndoButton:
    night = ledger.night
    if not (entry := ending_by(night, phone.id) if night.ended else night.latest.get(phone.id)):
        return UndoButton()
    event = entry.event
    frees = event.player if isinstance(event, WentOut) and night.current.out[-1:] == (event.player,) else ""
    return UndoButton(entry.seq, undo_name(ledger, entry), frees)
