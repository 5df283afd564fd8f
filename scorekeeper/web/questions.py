"""A question for the referee. It lives in the URL, so every ruling has its own link."""

from typing import Annotated, Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode

from msgspec import Meta, Struct
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from scorekeeper.night.reports.briefing import brief
from scorekeeper.night.state import Night
from scorekeeper.rules import BadInput, Settings, house_rules
from scorekeeper.rules.cards import MAX_DECKS
from scorekeeper.rules.deal import deck_count
from scorekeeper.rules.names import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.seats import clockwise_from
from scorekeeper.rules.settings import PRESETS, nearest_preset, write_changes
from scorekeeper.rules.titles import GIVERS

from .forms import read_fields, write_fields

DEFAULT_PLAYERS = 4


class Question(Struct, frozen=True):
    ask: Literal["", "turn", "swap"] = ""  # Empty for "Is it legal?"
    rules: str = ""  # A preset and changes to it. Without them, a night's present house rules apply.
    set: tuple[str, ...] = ()
    decks: Annotated[int, Meta(ge=0, le=MAX_DECKS)] = 0
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] | None = None
    top: str = ""
    under: Annotated[int, Meta(ge=0, le=2)] = 0  # Cards of the top's rank lying directly under it.
    play: str = ""
    seats: tuple[str, ...] = ()  # Leader first.
    turns: tuple[str, ...] = ()  # As `judge` takes them, with seats named by number.
    by: int = 0  # The seat that is about to play out of turn.
    giver: Literal["", "asshole", "vice-asshole", "vice-president", "president"] = ""
    hand: str = ""
    gave: str = ""
    who: str = ""  # The player whose swap it was,
    round: str = ""  # and the round that the dispute was in. Without them, it is about the round in progress.

    @property
    def query(self) -> str:
        return urlencode(write_fields(self))

    def cleared(self, ask: Literal["", "turn", "swap"]) -> "Question":
        return Question(ask, self.rules, self.set, self.decks, self.players)


class Court(NamedTuple):
    """The facts that a question is judged under."""

    settings: Settings
    decks: int | None
    players: int
    seats: dict[str, str]  # Names by id, leader first.


def court_for(question: Question, night: Night | None) -> Court:
    if night is None:
        players = question.players or DEFAULT_PLAYERS
        names = {str(seat): f"Player {seat}" for seat in range(1, players + 1)}
        if not set(question.seats) <= names.keys():
            raise BadInput("Those seats do not match the number of players.")
        settings = house_rules(question.rules or "classic", question.set)
        return Court(settings, question.decks or None, players, {seat: names[seat] for seat in question.seats or names})
    settings = night.settings
    if question.rules:
        # An old link keeps its rules of play, but speaks in tonight's titles and offers tonight's penalties.
        tonight = {"titles": settings.titles, "drinks": settings.drinks, "cheat": settings.cheat}
        settings = house_rules(question.rules, question.set)._replace(**tonight)  # type: ignore[arg-type]
    players = question.players or max(len(night.table.order), MIN_PLAYERS)
    seats = {seat: night.name(seat) for seat in question.seats or _live_from_the_leader(night)}
    return Court(settings, question.decks or deck_count(settings, players), players, seats)


def _live_from_the_leader(night: Night) -> list[str]:
    briefing, live = brief(night), night.live
    return [seat for seat in clockwise_from(night.seats, briefing.leader) if seat in live] if briefing else []


def giver_in(night: Night, question: Question) -> str | None:
    """The player whose swap is in question, once there are titles."""
    if question.round:
        return question.who if question.who in night.players else None
    if question.ask != "swap" or not night.table.ranked or night.is_short_handed:
        return None
    return night.table.order[GIVERS[question.giver or "asshole"]]


def pinned(question: Question, court: Court, night: Night | None) -> Question:
    """The question with everything that it depends on, so that its link rules the same way later."""
    preset = nearest_preset(court.settings)
    changes = write_changes(court.settings.changes_from(PRESETS[preset]))
    seats = tuple(court.seats) if question.ask == "turn" else ()
    if night and not question.round:
        question = replace(question, who=giver_in(night, question) or "", round=night.current.id)
    return replace(question, rules=preset, set=changes, decks=court.decks or 0, players=court.players, seats=seats)


def read_question(query: str) -> Question:
    return read_fields(MultiDict(parse_qsl(query)), Question)
