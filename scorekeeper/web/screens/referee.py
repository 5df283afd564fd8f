"""The referee's screen, in a night or without one."""

from typing import NamedTuple

from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from scorekeeper.night.commands import ChangeSettings
from scorekeeper.night.reports.court import court_of
from scorekeeper.night.state import Night
from scorekeeper.referee.answers import Answer
from scorekeeper.referee.asking import answer
from scorekeeper.referee.comparison import fit_presets
from scorekeeper.referee.court import DEFAULT_PRESET, Court, court_for, pinned, revolution_in, unpinned
from scorekeeper.referee.findings import Wording
from scorekeeper.referee.keys import pressed
from scorekeeper.referee.opinions import Opinion
from scorekeeper.referee.questions import QUESTIONS, IsItLegal, Question, WasItFair, WhoseTurn, question_from
from scorekeeper.rules import BadInput, read_cards
from scorekeeper.rules.cards import JOKER, MAX_DECKS, Cards
from scorekeeper.rules.names import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.settings import write_changes
from scorekeeper.rules.titles import GIVERS
from scorekeeper.web.forms import Fields, command_fields

from .night_court import marking_a_revolution, offers
from .view import Context, Screen

PADS = ("top", "play", "hand", "gave")


class Chip(NamedTuple):
    """A key that stays pressed."""

    key: str
    label: str
    is_on: bool
    detail: str = ""


class SecondOpinion(NamedTuple):
    text: str
    fields: Fields  # To adopt it in a night,
    query: str  # or to ask again under it without one.
    is_adopted: bool  # It is waiting for the next round.


def referee_context(args: MultiDict[str, str], night: Night | None) -> Context:
    tonight = court_of(night) if night else None
    question = _asked(args, tonight)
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
    opinions = [_second_opinion(question, court, opinion, night) for opinion in found.opinions]
    return {
        "question": question,
        "court": court,
        "answer": found,
        "note": _note(found, opinions),
        "cards": cards,
        "ranks": court.settings.ranks,
        "may_call_joker": has_joker and court.settings.jokers not in ("none", "high"),
        "seats": _seats(question, court, found) if isinstance(question, WhoseTurn) else [],
        "givers": _givers(question, court) if isinstance(question, WasItFair) else [],
        "rounds": _rounds(court),
        "states": _states(question, court, cards.get("top", ())),
        "revolution": _revolution(question, court, found, night) if night else None,
        "fresh": _fresh_queries(question, night),
        "link": pinned(question, court).query,
        "today": unpinned(question).query if question.rules else None,
        "opinions": opinions,
        "offers": [(label, command_fields(command)) for label, command in recordable],
        "is_old": tonight is not None and court.settings != tonight.settings,
        "preset": question.rules.lower() or DEFAULT_PRESET,
        "presets": fit_presets(court.settings, question.rules.lower()),
        "limits": {"fewest_players": MIN_PLAYERS, "most_players": MAX_PLAYERS, "most_decks": MAX_DECKS},
    }


def _asked(args: MultiDict[str, str], tonight: Court | None) -> Question:
    question = question_from(args.items(multi=True))
    if tonight is None:  # Changes that were made to one preset do not follow the table to another.
        return replace(question, set=()) if args.get("was", question.rules) != question.rules else question
    # A link holds on to its own rules only while they make a difference, and only until a key is tapped.
    today = unpinned(question)
    return today if "key" in args or _footing(today, tonight) == _footing(question, tonight) else question


def _footing(question: Question, tonight: Court) -> object:
    """All that a question is judged by."""
    court = court_for(question, tonight)
    return court, isinstance(question, IsItLegal) and revolution_in(question, court)


def _note(found: Answer, opinions: list[SecondOpinion]) -> str:
    if any(opinion.is_adopted for opinion in opinions):
        return "From the next round, your table rules the other way."
    if found.ruling and not found.ruling.legal and not found.note:
        return "A table rule might apply: see below."
    return found.note


def _fresh_queries(question: Question, night: Night | None) -> dict[str, str]:
    """Each question with no cards yet. Without a night, the table that was set up carries over."""
    if night:
        return {ask: kind().query for ask, kind in QUESTIONS.items()}
    table = question.rules, question.set, question.decks, question.players
    return {ask: kind(*table).query for ask, kind in QUESTIONS.items()}


def _seats(question: WhoseTurn, court: Court, found: Answer) -> list[Chip]:
    seats = []
    for number, player in enumerate(court.seats, 1):
        state = _state(player, found)
        is_playing = number == question.by if question.by else state == "next"
        seats.append(Chip(f"seat:{number}", court.name(player), is_playing, state))
    return seats + [Chip(f"was-in:{player}", court.name(player), False, "out") for player in court.left_out]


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


def _givers(question: WasItFair, court: Court) -> list[Chip]:
    chips = []
    for giver in GIVERS:
        player = court.giver(question) if giver == question.giver else court.holder(giver)
        title = court.settings.ladder.of_giver(giver)
        chips.append(Chip(f"giver:{giver}", title, giver == question.giver, player and court.name(player)))
    return chips


def _rounds(court: Court) -> list[Chip]:
    return [
        Chip(f"round:{round_id}", f"Round {swap.number}", round_id == court.round)
        for round_id, swap in court.swaps.items()
    ]


def _states(question: Question, court: Court, top: Cards) -> list[Chip]:
    """What the cards entered cannot show, for a table that has the rule."""
    settings, chips = court.settings, []
    if settings.revolution and not isinstance(question, WasItFair):
        is_on = bool(revolution_in(question, court))
        if not court.round or is_on != court.revolution:  # In a night it is marked, for every phone.
            chips.append(Chip("revolution:off" if is_on else "revolution:on", "Revolution", is_on))
    if isinstance(question, IsItLegal) and settings.has_power("flip"):
        chips.append(Chip("flipped:toggle", "Flipped earlier", question.flipped))
    if isinstance(question, IsItLegal) and settings.suit_lock and all(card.rank != JOKER for card in top):
        chips.append(Chip("locked:toggle", "Suits locked", question.locked))
    return chips


def _revolution(question: Question, court: Court, found: Answer, night: Night) -> tuple[str, Fields, bool] | None:
    """The button that marks a revolution or its end, and whether the play on screen calls for it."""
    if not night.settings.revolution or isinstance(question, WasItFair):
        return None
    label, command = marking_a_revolution(night)
    is_due = found.trick is not None and found.trick.revolution != court.revolution
    # Once it is marked, the same play would read as turning the order over again, so the dispute is put away.
    then = [("then", "referee")] if is_due and isinstance(question, IsItLegal) else []
    return label, [*command_fields(command), *then], is_due


def _second_opinion(question: Question, court: Court, opinion: Opinion, night: Night | None) -> SecondOpinion:
    changes = opinion.changes_to(night.next_settings) if night else opinion.changes
    adopt = command_fields(ChangeSettings(write_changes(changes)))
    query = pinned(question, court._replace(settings=opinion.settings)).query
    is_waiting = night is not None and changes.items() <= night.next_settings.changes_from(night.settings).items()
    return SecondOpinion(opinion.text, adopt, query, is_waiting)


SCREENS = [Screen("referee", "Referee", lambda view: referee_context(view.args, view.night), "referee", live="still")]
