"""The court: the table that a question is judged at."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.rules import BadInput, Settings, house_rules
from scorekeeper.rules.catalogue import CATALOGUE, PLAYS, SWAP, TURNS
from scorekeeper.rules.deal import deck_count
from scorekeeper.rules.names import MIN_PLAYERS
from scorekeeper.rules.settings import PRESETS, write_changes

from .comparison import compared
from .questions import Question, WasItFair, WhoseTurn

DEFAULT_PRESET, DEFAULT_PLAYERS = "classic", 4
# The settings that can decide a ruling. A penalty follows a ruling and never changes one.
DECIDING = tuple(key for key, each in CATALOGUE.items() if each.section in (PLAYS, TURNS, SWAP) and key != "cheat")


class Court(NamedTuple):
    settings: Settings
    players: int  # The head count.
    seats: tuple[str, ...]  # The ids of the live players, clockwise from the leader.
    names: Mapping[str, str]  # By id, of everyone that a question may name.
    givers: Mapping[str, str] = {}  # The id of the `asshole`, `president` and so on, once there are titles.
    round: str = ""
    decks: int | None = None  # A night's follow from its settings and head count.

    def name(self, player: str) -> str:
        return self.names[player]

    def giver(self, question: WasItFair) -> str:
        """The player whose swap is in question, or nobody."""
        if question.round:
            return question.who if question.who in self.names else ""
        return self.givers.get(question.giver, "")


def deciding(settings: Settings) -> dict[str, str]:
    written = settings.written()
    return {key: written[key] for key in DECIDING}


def court_for(question: Question, tonight: Court | None) -> Court:
    """Tonight's court, or one with no night, changed by whatever the question pins down. Raises BadInput."""
    court = _in_a_night(question, tonight) if tonight else _with_no_night(question)
    if not isinstance(question, WhoseTurn) or not question.seats:
        return court
    if len(court.names.keys() & question.seats) < len(question.seats):
        raise BadInput("Those seats do not match the players.")
    return court._replace(seats=question.seats)


def _with_no_night(question: Question) -> Court:
    settings = house_rules(question.rules or DEFAULT_PRESET, question.set)
    names = {str(seat): f"Player {seat}" for seat in range(1, (question.players or DEFAULT_PLAYERS) + 1)}
    return Court(settings, len(names), tuple(names), names, decks=question.decks or None)


def _in_a_night(question: Question, tonight: Court) -> Court:
    settings = tonight.settings
    if question.rules:
        # An old link keeps its rules of play, but speaks in tonight's titles and offers tonight's penalties.
        settings = settings.overwritten(deciding(house_rules(question.rules, question.set)))
    players = question.players or max(tonight.players, MIN_PLAYERS)
    decks = question.decks or deck_count(settings, players)
    return tonight._replace(settings=settings, players=players, decks=decks, round=question.round or tonight.round)


def pinned(question: Question, court: Court) -> Question:
    """The question with everything that it depends on, so that its link rules the same way later."""
    if isinstance(question, WhoseTurn):
        question = replace(question, seats=court.seats)
    if isinstance(question, WasItFair):
        question = replace(question, who=court.giver(question))
    preset = compared(court.settings).preset
    changes = write_changes(court.settings.changes_from(PRESETS[preset]))
    return replace(
        question, rules=preset, set=changes, decks=court.decks or 0, players=court.players, round=court.round
    )
