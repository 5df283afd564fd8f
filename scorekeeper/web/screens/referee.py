"""The referee's screen, in a night or without one."""

from collections.abc import Sequence
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from scorekeeper.night.commands import ChangeSettings
from scorekeeper.night.reports.court import court_of
from scorekeeper.night.state import Night
from scorekeeper.referee.answers import Answer, answer
from scorekeeper.referee.comparison import fit_presets
from scorekeeper.referee.court import DEFAULT_PRESET, Court, court_for, pinned
from scorekeeper.referee.findings import Wording
from scorekeeper.referee.keys import pressed
from scorekeeper.referee.opinions import Opinion
from scorekeeper.referee.questions import QUESTIONS, Question, WhoseTurn, question_from
from scorekeeper.rules import BadInput, Ruling, read_cards
from scorekeeper.rules.cards import JOKER, MAX_DECKS, RANKS
from scorekeeper.rules.names import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.settings import write_changes
from scorekeeper.rules.titles import GIVERS
from scorekeeper.rules.words import listed
from scorekeeper.web.forms import Fields, command_fields

from .night_court import offers, taking_marks
from .view import Context, Screen

PADS = ("top", "play", "hand", "gave")


class Seat(NamedTuple):
    name: str
    state: str
    is_playing: bool


class SecondOpinion(NamedTuple):
    text: str
    fields: Fields  # To adopt it in a night,
    query: str  # or to ask again under it without one.


def referee_context(args: MultiDict[str, str], night: Night | None) -> Context:
    question = question_from(args.items(multi=True))
    tonight = court_of(night) if night else None
    court = court_for(question, tonight)
    try:
        for key in args.getlist("key") or [""]:  # Keys that were tapped faster than they were answered come together.
            question = pressed(question, court, key)
            court = court_for(question, tonight)
        found = answer(question, court)
        cards = {pad: read_cards(typed) for pad, typed in question.fields if pad in PADS}
    except BadInput as error:
        found, cards = Answer(Wording("Cannot rule on that", str(error))), {}
    has_joker = any(card.rank == JOKER for card in cards.get("play", ()))
    recordable = offers(question, court, found, night) if night else ()
    return {
        "question": question,
        "court": court,
        "answer": found,
        "cards": cards,
        "ranks": RANKS,
        "may_call_joker": has_joker and court.settings.jokers in ("wild", "wild-twos"),
        "seats": _seats(question, court, found) if isinstance(question, WhoseTurn) else [],
        "givers": {giver: court.settings.ladder.of_giver(giver) for giver in GIVERS},
        "fresh": _fresh_queries(question, night),
        "link": pinned(question, court).query,
        "opinions": [_second_opinion(question, court, opinion) for opinion in found.opinions],
        "drinks": _who_drinks(court, found.ruling, taking_marks(night) if night else ()),
        "offers": [(label, command_fields(command)) for label, command in recordable],
        "is_old": tonight is not None and court.settings != tonight.settings,
        "preset": question.rules.lower() or DEFAULT_PRESET,
        "presets": fit_presets(court.settings, question.rules.lower()),
        "limits": {"fewest_players": MIN_PLAYERS, "most_players": MAX_PLAYERS, "most_decks": MAX_DECKS},
    }


def _fresh_queries(question: Question, night: Night | None) -> dict[str, str]:
    """Each question with no cards yet. Without a night, the table that was set up carries over."""
    if night:
        return {ask: kind().query for ask, kind in QUESTIONS.items()}
    table = question.rules, question.set, question.decks, question.players
    return {ask: kind(*table).query for ask, kind in QUESTIONS.items()}


def _seats(question: WhoseTurn, court: Court, found: Answer) -> list[Seat]:
    seats = []
    for number, player in enumerate(court.seats, 1):
        state = _state(player, found)
        seats.append(Seat(court.name(player), state, number == question.by if question.by else state == "next"))
    return seats


def _state(player: str, found: Answer) -> str:
    if (trick := found.trick) is None:
        return ""
    if player in trick.out:
        return "out"
    if player == trick.next:
        return "next"
    if found.ruling and player in found.ruling.skipped:
        return "skipped"
    if player in trick.locked_out:
        return "locked out"
    return "played the top" if player == trick.top_player else "waiting"


def _second_opinion(question: Question, court: Court, opinion: Opinion) -> SecondOpinion:
    adopt = command_fields(ChangeSettings(write_changes(opinion.changes)))
    return SecondOpinion(opinion.text, adopt, pinned(question, court._replace(settings=opinion.settings)).query)


def _who_drinks(court: Court, ruling: Ruling | None, marked: Sequence[str]) -> str:
    if not court.settings.drinks or ruling is None:
        return ""
    if ruling.verdict.social:
        if marked:
            return f"Everyone drinks. A mark instead for {listed(map(court.name, marked))}."
        return "Everyone drinks."
    if ruling.verdict.skips and not ruling.trick.seats:
        return "Whoever is skipped drinks."
    return " ".join(
        f"{court.name(player)} takes a mark." if player in marked else f"{court.name(player)} drinks."
        for player in ruling.penalised
    )


SCREENS = [Screen("referee", "Referee", lambda view: referee_context(view.args, view.night), "referee", live="still")]
