"""What surrounds every screen of a night: the heading, Undo, the news, the tabs and this phone's own player."""

from functools import lru_cache
from typing import NamedTuple

from scorekeeper.night.actions.drinks import drinks_left
from scorekeeper.night.actions.ending import ending_by
from scorekeeper.night.actions.made_rules import owed
from scorekeeper.night.events import WentOut
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.reports.briefing import brief
from scorekeeper.night.reports.history import announce, announce_after, tell, undo_name
from scorekeeper.night.state import Night
from scorekeeper.rules.points import wins_for_a_rule
from scorekeeper.rules.words import count
from scorekeeper.web.screens.view import Screen, View
from scorekeeper.web.services import Services

NOBODY = "-"  # A phone that has said it is no player in particular.


class Phone(NamedTuple):
    id: str
    who: str  # The player that it said it is, if any.


class News(NamedTuple):
    text: str
    streak: int = 0
    earns: str = ""
    celebrate: bool = False


class UndoButton(NamedTuple):
    action: int = 0
    what: str = "nothing yet"
    frees: str = ""  # The player whose place in this round it takes back, so that the outbox can count on.


class Frame(NamedTuple):
    url: str
    title: str
    tab: str
    drinks: bool
    news: News
    undo: UndoButton | None
    me: str
    welcome: bool


def frame(screen: Screen, view: View, phone: Phone, told: News | None = None) -> Frame:
    night = view.night
    personal = phone.who in night.players and screen.name in ("table", "drinks") and not night.ended
    is_new_guest = view.visit.role == "player" and phone.who != NOBODY and phone.who not in night.players
    return Frame(
        view.url,
        screen.heading(night),
        screen.tab,
        night.settings.drinks,
        told or news(view.ledger),
        _undo(view.ledger, phone) if view.visit.may_record else None,
        _about(night, phone.who) if personal else "",
        screen.name == "table" and is_new_guest and view.may_record,
    )


@lru_cache(1024)
def render_frame(app: Services, values: Frame) -> str:
    return app.render("frame.html", **values._asdict())


def news(ledger: Ledger) -> News:
    night = ledger.night
    order, last = night.order, night.last_round
    if night.ended:
        return News("The night has ended.")
    if night.is_short_handed:
        return News("The next round waits for a third player.")
    streak = last.streak if last and night.lineup.ranked and last.places[0] == order[0] else 0
    if night.ruling and night.ruling.seq == ledger.seq:
        return News(tell(ledger, night.ruling), streak)
    if not night.lineup.ranked:
        return News("Tap each player as they go out. The last one needs no tap.")
    is_fresh = last and not night.current.begun  # Someone may have come or gone since.
    text = announce_after(ledger, order, last.places) if last and is_fresh else announce(ledger, order)
    if last and streak and any(earned.round == last.id for earned in owed(night)):
        return News(text, streak, "earns a new rule!", celebrate=True)
    if (needed := wins_for_a_rule(night.settings)) and streak % needed == needed - 1:
        return News(text, streak, "1 more for a rule")
    return News(text, streak)


def _undo(ledger: Ledger, phone: Phone) -> UndoButton:
    night = ledger.night
    if not (entry := ending_by(night, phone.id) if night.ended else night.latest.get(phone.id)):
        return UndoButton()
    event = entry.event
    frees = event.player if isinstance(event, WentOut) and night.current.out[-1:] == (event.player,) else ""
    return UndoButton(entry.seq, undo_name(ledger, entry), frees)


def _about(night: Night, who: str) -> str:
    name, briefing = night.name(who), brief(night)
    seats = [seat.player for seat in briefing.seats] if briefing else []
    if briefing and who in seats:
        at = seats.index(who)
        right, me, left = (briefing.seats[(at + step) % len(seats)] for step in (-1, 0, 1))
        between = f"between {right.name} and {left.name}"
        said = [f"{name}, you’re {me.title}, {between}." if me.title else f"{name}, you’re {between}."]
        said += [gift.to_the_giver for gift in briefing.gifts if gift.giver == who]
    else:
        said = [f"{name}, you’re {'in the next round' if who in night.present else 'not playing now'}."]
    drinks, marks = night.count("drinks", who), night.count("marks", who)
    if night.settings.drinks and (drinks or drinks_left(night, who)):
        said.append(f"{count(drinks, 'drink')}.")
    if marks or (night.settings.drinks and not drinks_left(night, who)):
        said.append(f"{count(marks, 'mark')}.")
    return " ".join(said)
