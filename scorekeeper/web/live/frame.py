"""What surrounds every screen of a night: the heading, Undo, moments, the tabs and this phone's own player."""

from typing import NamedTuple

from cachetools import LRUCache, cached

from scorekeeper.night.actions.ending import ending_by
from scorekeeper.night.events import WentOut
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.reports.history import undo_name
from scorekeeper.night.reports.moments import Moment
from scorekeeper.night.reports.news import News, news
from scorekeeper.night.reports.own_line import OwnLine, own_line
from scorekeeper.web.screens.table import RING_SCREENS
from scorekeeper.web.screens.view import Screen, View


class Phone(NamedTuple):
    id: str
    who: str  # The player that it said it is, if any.


class UndoButton(NamedTuple):
    action: int = 0
    what: str = "nothing yet"
    frees: str = ""  # The player whose place in this round it takes back, so that the outbox can count on.


class Frame(NamedTuple):
    url: str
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
        view.url,
        screen.heading(night),
        screen.tab,
        night.settings.drinks,
        news(view.ledger) if night.ended else None,
        moment,
        _undo(view.ledger, phone) if view.visit.may_record else None,
        own_line(night, phone.who) if is_personal else None,
    )


@cached(LRUCache(1024), key=lambda view, values: (view.app, values))
def render_frame(view: View, values: Frame) -> str:
    with view.addressed():
        return view.app.render("frame.html", **values._asdict())


def _undo(ledger: Ledger, phone: Phone) -> UndoButton:
    night = ledger.night
    if not (entry := ending_by(night, phone.id) if night.ended else night.latest.get(phone.id)):
        return UndoButton()
    event = entry.event
    frees = event.player if isinstance(event, WentOut) and night.current.out[-1:] == (event.player,) else ""
    return UndoButton(entry.seq, undo_name(ledger, entry), frees)
