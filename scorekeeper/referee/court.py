"""The court: the table that a question is judged at."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.rules import BadInput, Settings, house_rules, read_cards
from scorekeeper.rules.cards import real_cards
from scorekeeper.rules.catalogue import CATALOGUE, PLAYS, SWAP, TURNS
from scorekeeper.rules.deal import deck_count
from scorekeeper.rules.effects import REVOLUTION_SIZE
from scorekeeper.rules.names import MIN_PLAYERS
from scorekeeper.rules.settings import PRESETS, read_changes, write_changes

from .comparison import compared
from .questions import IsItLegal, Question, WasItFair, WhoseTurn

DEFAULT_PRESET, DEFAULT_PLAYERS = "classic", 4
# The settings that can decide a ruling. A penalty follows a ruling and never changes one.
DECIDING = tuple(key for key, each in CATALOGUE.items() if each.section in (PLAYS, TURNS, SWAP) and key != "cheat")
# Whatever those need of the other settings, this table has.
_ANY_TABLE = Settings(drinks=True, first_lead="dealer")


class Swap(NamedTuple):
    """The swap before one round."""

    number: int
    settings: Settings
    players: int
    givers: Mapping[str, str] | None  # The id of the `asshole`, `president` and so on. None before there are titles.


class Court(NamedTuple):
    settings: Settings
    players: int  # The head count.
    seats: tuple[str, ...]  # The ids of the live players, clockwise from the leader.
    names: Mapping[str, str]  # By id, of everyone that a question may name.
    swaps: Mapping[str, Swap] = {}  # By round id: those that the table can ask about.
    round: str = ""
    decks: int | None = None  # A night's follow from its settings and head count.
    table: tuple[str, ...] = ()  # Everyone in the round in progress, out or not, clockwise.
    latest_out: str = ""  # The round's latest finisher, whose final play may be the one in question.
    revolution: bool = False  # Whether the table has marked one.
    marked: tuple[str, ...] = ()  # Who takes marks in place of drinks.

    def name(self, player: str) -> str:
        return self.names[player]

    @property
    def left_out(self) -> tuple[str, ...]:
        """Those who are out, and so have no seat in a walk unless they went out in its trick."""
        if not set(self.seats) <= set(self.table):  # The walk is from a round with other players.
            return ()
        return tuple(player for player in self.table if player not in self.seats)

    def holder(self, giver: str) -> str:
        """Who held this title for the round's swap, or nobody."""
        swap = self.swaps.get(self.round)
        return swap.givers.get(giver, "") if swap and swap.givers else ""

    def giver(self, question: WasItFair) -> str:
        """The player whose swap is in question, or nobody."""
        if question.round and question.who:
            return question.who if question.who in self.names else ""
        return self.holder(question.giver)


def revolution_in(question: IsItLegal | WhoseTurn, court: Court) -> bool | None:
    """Whether a revolution is in force where the question starts. None where only the table can say."""
    if not court.settings.revolution:
        return False
    if question.revolution is not None:
        return question.revolution
    if isinstance(question, IsItLegal) and _turns_the_order_over(question.top):
        # A revolution that is already marked may be this one, or the one that it ends.
        return None if court.revolution else True
    return court.revolution


def may_fall_in(question: WhoseTurn, court: Court) -> str:
    """Who stops playing if somebody else is first out, or nobody."""
    return question.may_fall or (court.holder("president") if court.settings.fall else "")


def _turns_the_order_over(top: str) -> bool:
    with suppress(BadInput):  # The answer says that they cannot be read.
        cards = read_cards(top)
        return len(cards) >= REVOLUTION_SIZE and len({card.rank for card in real_cards(cards)}) <= 1
    return False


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
    settings, players, round_id = tonight.settings, tonight.players, question.round or tonight.round
    # An earlier round or an old link keeps its rules of play, but has tonight's titles and offers tonight's penalties.
    if isinstance(question, WasItFair) and round_id != tonight.round and (swap := tonight.swaps.get(round_id)):
        settings, players = settings.overwritten(deciding(swap.settings)), swap.players
    if question.rules:
        linked = deciding(house_rules(question.rules).overwritten(read_changes(question.set)))
        settings = settings.overwritten(deciding(_ANY_TABLE.changed(linked)))
    players = question.players or max(players, MIN_PLAYERS)
    decks = question.decks or deck_count(settings, players)
    return tonight._replace(settings=settings, players=players, decks=decks, round=round_id)


def pinned(question: Question, court: Court) -> Question:
    """The question with everything that it depends on, so that its link rules the same way later."""
    if isinstance(question, WhoseTurn):
        question = replace(question, seats=court.seats, may_fall=may_fall_in(question, court))
    if isinstance(question, WasItFair):
        question = replace(question, who=court.giver(question))
    elif court.settings.revolution:
        question = replace(question, revolution=revolution_in(question, court))
    preset = compared(court.settings).preset
    changes = court.settings.changes_from(PRESETS[preset])
    if court.round:  # The night supplies the rest.
        changes = {key: value for key, value in changes.items() if key in DECIDING}
    return replace(
        question,
        rules=preset,
        set=write_changes(changes),
        decks=court.decks or 0,
        players=court.players,
        round=court.round,
    )


def unpinned(question: Question) -> Question:
    """The question of a link, as it would be asked at the table now. A walk or a swap stays in its own round."""
    if isinstance(question, IsItLegal) and question.rules:
        question = replace(question, round="", revolution=None)
    return replace(question, rules="", set=(), decks=0, players=None)
