"""Whose turn it is: plays and passes going round the seats."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from .cards import MAX_DECKS, Cards
from .errors import BadInput, UnreadableCards
from .names import check_head_count, name_key
from .notation import read_cards
from .plays import Pile, Play, completes_four, judge_play
from .seats import clockwise_from
from .settings import Settings
from .verdicts import Effect, Verdict
from .words import listed

MAX_TURNS = 200


class Turn(NamedTuple):
    cards: Cards  # Empty for a pass.
    player: str | None = None  # None for whoever's turn it is.
    out: bool = False


class Trick(NamedTuple):
    """The table between two turns. Without seats, only the pile is followed."""

    seats: tuple[str, ...] = ()
    next: str | None = None
    decks: int | None = None
    pile: Pile = ()
    top_player: str | None = None
    out: frozenset[str] = frozenset()
    locked_out: frozenset[str] = frozenset()

    def cleared(self) -> "Trick":
        """Without everything that lasts only until the pile clears."""
        return self._replace(pile=(), top_player=None, locked_out=frozenset())


class Ruling(NamedTuple):
    """The verdict on one turn, and the table after it. An illegal turn leaves the table as it was."""

    verdict: Verdict
    trick: Trick
    turn: int = 1

    @property
    def legal(self) -> bool:
        return self.verdict.legal

    @property
    def clears(self) -> bool:
        return self.legal and not self.trick.pile

    @property
    def skipped(self) -> tuple[str, ...]:
        skip = self.verdict.effect("skip")
        return skip.players if skip else ()

    @property
    def penalised(self) -> tuple[str, ...]:
        """Who passed or was skipped, which costs a drink where drinks are on."""
        if self.verdict.reason == "pass" and self.verdict.player:
            return (self.verdict.player,)
        return self.skipped


def judge(settings: Settings, turns: Sequence[str], seats: Sequence[str] = (), decks: int | None = None) -> Ruling:
    """Rule on the first illegal turn, or else the last. The first seat leads. Raises BadInput."""
    if seats:
        check_head_count(len(seats))
        if len(set(map(name_key, seats))) < len(seats):
            raise BadInput("Two seats have the same name.")
    if decks is not None and not 1 <= decks <= MAX_DECKS:
        raise BadInput(f"A game has 1 to {MAX_DECKS} decks, not {decks}.")
    if not turns:
        raise BadInput("There is no turn to rule on.")
    return walk(settings, Trick(tuple(seats), seats[0] if seats else None, decks), read_turns(turns, seats))[-1]


def read_turns(texts: Sequence[str], seats: Sequence[str]) -> list[Turn]:
    """Read turns such as `5 5`, `pass`, `K out` and `Ann: 2`."""
    if len(texts) > MAX_TURNS:
        raise BadInput(f"A trick can be followed for at most {MAX_TURNS} turns.")
    by_key = {name_key(seat): seat for seat in seats}
    turns = []
    for text in texts:
        name, named, said = text.rpartition(":")
        if named and seats and name_key(name) not in by_key:
            raise BadInput(f"“{name.strip()[:40]}” has no seat. The seats are {listed(seats)}.")
        said, outs = re.subn(r"(?i)\bout$", "", said.strip())
        passes = said.strip(" ,").lower() == "pass"
        if passes and outs:
            raise BadInput("“pass out” is no turn: a player goes out by playing their last cards.")
        cards = () if passes else read_cards(said)
        if not cards and not passes:
            raise UnreadableCards(text, "A turn is some cards, or pass.")
        turns.append(Turn(cards, by_key.get(name_key(name)), bool(outs)))
    return turns


def walk(settings: Settings, trick: Trick, turns: Iterable[Turn]) -> list[Ruling]:
    """Rule on each turn in order, stopping after the first that is illegal."""
    rulings = []
    for number, turn in enumerate(turns, 1):
        ruling = take_turn(settings, trick, turn)._replace(turn=number)
        rulings.append(ruling)
        if not ruling.legal:
            break
        trick = ruling.trick
    return rulings


def take_turn(settings: Settings, trick: Trick, turn: Turn) -> Ruling:
    player = turn.player or trick.next or ""
    verdict = _judge_turn(settings, trick, turn, player)._replace(player=player)
    if not verdict.legal:
        return Ruling(verdict, trick)
    if turn.cards:
        trick = trick._replace(pile=(*trick.pile, Play(verdict.cards[0], turn.cards)), top_player=player or None)
    if not trick.seats:
        return Ruling(verdict, trick.cleared() if verdict.effect("clear") else trick)
    if turn.out:
        trick = trick._replace(out=trick.out | {player})
        if settings.finish_on_two == "last" and "2" in verdict.cards:
            verdict = _with(verdict, Effect("demotion", "finish-on-two", (player,)))
    if not turn.cards and settings.pass_locks_out:
        trick = trick._replace(locked_out=trick.locked_out | {player})
    return _move_on(trick, verdict)


def _judge_turn(settings: Settings, trick: Trick, turn: Turn, player: str) -> Verdict:
    if trick.seats and trick.next is None:
        return Verdict("round-over")
    if player in trick.out:
        return Verdict("player-out")
    if turn.cards:
        verdict = judge_play(settings, trick.pile, turn.cards, trick.decks)
    else:
        verdict = Verdict("pass" if trick.pile else "leader-must-play")
    if trick.next is None or player == trick.next or not verdict.legal:
        return verdict
    if turn.cards and trick.pile and player != trick.top_player:
        play = Play(verdict.cards[0], turn.cards)
        if rule := _rule_for_jumping_in(settings, trick.pile, play):
            return verdict._replace(effects=(Effect("jump-in", rule), *verdict.effects))
    return Verdict("out-of-turn", due=trick.next)


def _rule_for_jumping_in(settings: Settings, pile: Pile, play: Play) -> str | None:
    if settings.twos_out_of_turn and play.rank == "2":
        return "twos-out-of-turn"
    if completes_four(settings, pile, play):
        return "complete-four"
    return None


def _move_on(trick: Trick, verdict: Verdict) -> Ruling:
    """Find who is next after a legal turn, and name the players in its effects."""
    if len(trick.seats) - len(trick.out) <= 1:
        lasting = tuple(effect for effect in verdict.effects if effect.kind != "clear")
        verdict = verdict._replace(effects=(*lasting, Effect("round-over", "places")))
        return Ruling(verdict, trick.cleared()._replace(next=None))
    waiting = _still_to_play(trick, verdict.player)
    if skip := verdict.effect("skip"):
        verdict = _with(verdict, skip._replace(players=waiting[: skip.skips]))
        waiting = waiting[skip.skips :]
    clear = verdict.effect("clear")
    if waiting and not clear:
        return Ruling(_with(verdict, Effect("next", "turn-order", waiting[:1])), trick._replace(next=waiting[0]))
    from_the_top = clockwise_from(trick.seats, trick.top_player or verdict.player)
    leader = next(seat for seat in from_the_top if seat not in trick.out)
    clear = Effect("clear", clear.rule if clear else "turn-order", (leader,))
    return Ruling(_with(verdict, clear), trick.cleared()._replace(next=leader))


def _still_to_play(trick: Trick, player: str) -> tuple[str, ...]:
    """Who has a turn after this player, before it comes round to whoever played the top."""
    before_the_top = takewhile(lambda seat: seat != trick.top_player, clockwise_from(trick.seats, player)[1:])
    return tuple(seat for seat in before_the_top if seat not in trick.out | trick.locked_out)


def _with(verdict: Verdict, effect: Effect) -> Verdict:
    """The verdict with this as its last effect, in place of any other of its kind."""
    others = [other for other in verdict.effects if other.kind != effect.kind]
    return verdict._replace(effects=(*others, effect))
