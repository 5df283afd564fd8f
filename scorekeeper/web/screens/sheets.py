"""What is one tap from the table. Scripts slide each over the seats; without them it is a screen of its own."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from scorekeeper.night.events import AnyRuling
from scorekeeper.night.reports import mending
from scorekeeper.night.reports.briefing import Briefing, brief
from scorekeeper.night.reports.finish_line import finish_line
from scorekeeper.night.reports.history import ruling_in_words, ruling_query
from scorekeeper.night.reports.news import news
from scorekeeper.web.forms import command_fields
from scorekeeper.web.services import Services

from .drinks import allowed_causes
from .made_rules import rules_in_force
from .table import round_title
from .view import Context, Screen, View


class Ruling(NamedTuple):
    seq: int
    text: str
    query: str
    is_overruled: bool


def round_context(view: View) -> Context:
    """What Details and the big screen both show."""
    briefing = brief(view.night)
    return {
        "briefing": briefing,
        "instructions": _instructions(view.app, briefing),
        "rules": rules_in_force(view.night),
        "ruling": _ruling(view),
    }


@lru_cache(1024)
def _instructions(app: Services, briefing: Briefing | None) -> Markup:
    return Markup(app.render("parts/instructions.html", briefing=briefing, say=str) if briefing else "")


def _ruling(view: View) -> Ruling | None:
    entry = view.night.ruling
    if not entry or not isinstance(entry.event, AnyRuling):
        return None
    text, query = ruling_in_words(view.ledger, entry.event), ruling_query(entry.event)
    return Ruling(entry.seq, text, query, entry.seq in view.night.overruled)


def _details(view: View) -> Context:
    waiting = [view.night.name(player) for player in view.night.lineup.waiting]
    return round_context(view) | {"news": news(view.ledger), "waiting": waiting, "reached": finish_line(view.night)}


def _place(view: View) -> Context:
    night, player = view.night, view.args.get("player", "")
    index = night.index_of(view.args.get("round", night.current.id))
    if player not in night.players:
        found = mending.Mending("That player is not in this night")
    elif index is None:
        found = mending.in_this_round(night, player)
    else:
        found = mending.in_a_finished_round(night, index, player)
    return {"mending": found, "fields_of": command_fields}


def _other_causes(view: View) -> Context:
    return {"causes": allowed_causes(view.night), "rules": rules_in_force(view.night)}


SCREENS = [
    Screen("details", round_title, _details, "table"),
    Screen("ruling", round_title, round_context, "table"),
    Screen("sit-out", round_title, tab="table", needs="player"),
    Screen("place", round_title, _place, "table", needs="player"),
    Screen("other-causes", round_title, _other_causes, "drinks"),
]
