"""Whose turn it is: plays and passes going round the seats."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from .cards import MAX_DECKS, Cards
from .effects import as_laid
from .errors import BadInput, SuitsNeeded, UnreadableCards
from .legality import completes_four, judge_play, play_on
from .names import check_head_count, name_key
from .notation import read_cards
from .piles import Pile, is_flipped, lock_of, top_of
from .plays import Play
from .seats import clockwise_from
from .settings import Settings
from .verdicts import Effect, EffectKind, Verdict
from .words import listed

MAX_TURNS = 200
_ENDED_BY_A_CLEAR: tuple[EffectKind, ...] = ("flip", "lock", "may-lock")
_ENDED_WITH_THE_ROUND: tuple[EffectKind, ...] = (
    *_ENDED_BY_A_CLEAR,
    "clear",
    "revolution",
    "counter-revolution",
    "reverse",
)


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
    top_player: str | None = None  # The last who played, even if the play was see-through.
    out: frozenset[str] = frozenset()
    locked_out: frozenset[str] = frozenset()
    revolution: bool = False
    reversed: bool = False
    may_fall: str = ""  # The President, at a table where one who is not first again comes last.

    @property
    def flipped(self) -> bool:
        return is_flipped(self.pile)

    @property
    def locked(self) -> bool:
        return lock_of(self.pile) is not None

    def seats_from(self, player: str) -> tuple[str, ...]:
        """This player's seat, and then the others in the direction in force."""
        return clockwise_from(self.seats[::-1] if self.reversed else self.seats, player)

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


def judge(
    settings: Settings,
    turns: Sequence[str],
    seats: Sequence[str] = (),
    decks: int | None = None,
    revolution: bool = False,
) -> Ruling:
    """Rule on the first illegal turn, or else the last. The first seat leads. Raises BadInput."""
    if revolution and not settings.revolution:
        raise BadInput("These house rules have no revolution. It needs revolution=yes.")
    if seats:
        check_head_count(len(seats))
        if len(set(map(name_key, seats))) < len(seats):
            raise BadInput("Two seats have the same name.")
    if decks is not None and not 1 <= decks <= MAX_DECKS:
        raise BadInput(f"A game has 1 to {MAX_DECKS} decks, not {decks}.")
    if not turns:
        raise BadInput("There is no turn to rule on.")
    start = Trick(tuple(seats), seats[0] if seats else None, decks, revolution=revolution)
    *_, last = walk(settings, start, read_turns(turns, seats))
    return last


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


def walk(settings: Settings, trick: Trick, turns: Iterable[Turn]) -> Iterator[Ruling]:
    """Rule on each turn in order, stopping after the first that is illegal. Raises SuitsNeeded."""
    for number, turn in enumerate(turns, 1):
        ruling = take_turn(settings, trick, turn)._replace(turn=number)
        if ruling.verdict.effect("may-lock") and (top := top_of(trick.pile)):
            raise SuitsNeeded(top.cards, turn.cards)
        yield ruling
        if not ruling.legal:
            break
        trick = ruling.trick


def take_turn(settings: Settings, trick: Trick, turn: Turn) -> Ruling:
    """Raises SuitsNeeded where they decide whether the turn is legal."""
    player = turn.player or trick.next or ""
    verdict = _judge_turn(settings, trick, turn, player)._replace(player=player)
    if not verdict.legal:
        return Ruling(verdict, trick)
    if turn.cards:
        trick = _after_a_play(trick, Play(verdict.cards, turn.cards), verdict)
    if not trick.seats:
        if verdict.foul:  # Nobody has said whether it is a final play.
            verdict = _with(verdict, Effect("foul", "foul-finish"))
        return _with_drinks(settings, Ruling(verdict, trick.cleared() if verdict.effect("clear") else trick))
    if turn.out:
        trick = trick._replace(out=trick.out | {player})
        if rule := _rule_that_demotes(settings, verdict):
            verdict = _with(verdict, Effect("demotion", rule, (player,)))
        else:
            trick, verdict = _with_the_fall(trick, verdict)
    if not turn.cards and settings.pass_locks_out:
        trick = trick._replace(locked_out=trick.locked_out | {player})
    return _with_drinks(settings, _move_on(trick, verdict))


def _after_a_play(trick: Trick, play: Play, verdict: Verdict) -> Trick:
    trick = trick._replace(pile=(*trick.pile, as_laid(play, verdict)), top_player=verdict.player or None)
    if verdict.effect("revolution") or verdict.effect("counter-revolution"):
        trick = trick._replace(revolution=not trick.revolution)
    return trick._replace(reversed=not trick.reversed) if verdict.effect("reverse") else trick


def _rule_that_demotes(settings: Settings, final_play: Verdict) -> str | None:
    if settings.finish_on_two == "last" and set(final_play.cards) == {"2"}:
        return "finish-on-two"
    return "foul-finish" if final_play.foul else None


def _with_the_fall(trick: Trick, verdict: Verdict) -> tuple[Trick, Verdict]:
    """After a final play that stands, a President who still holds cards stops playing."""
    if trick.may_fall not in trick.seats or trick.may_fall in trick.out:
        return trick, verdict
    return trick._replace(out=trick.out | {trick.may_fall}), _with(verdict, Effect("fall", "fall", (trick.may_fall,)))


def _judge_turn(settings: Settings, trick: Trick, turn: Turn, player: str) -> Verdict:
    if trick.seats and trick.next is None:
        return Verdict("round-over")
    if player in trick.out:
        return Verdict("player-out")
    if trick.next is None or player == trick.next:
        return _judge_cards(settings, trick, turn.cards)
    if rule := _rule_for_jumping_in(settings, trick, turn.cards, player):
        verdict = _judge_cards(settings, trick, turn.cards)
        return verdict._replace(effects=(Effect("jump-in", rule), *verdict.effects)) if verdict.legal else verdict
    with suppress(SuitsNeeded):  # It is out of turn in any suit.
        if not (verdict := _judge_cards(settings, trick, turn.cards)).legal:
            return verdict
    return Verdict("out-of-turn", due=trick.next)


def _judge_cards(settings: Settings, trick: Trick, cards: Cards) -> Verdict:
    if cards:
        return judge_play(settings, trick.pile, cards, trick.decks, trick.revolution)
    return Verdict("pass" if trick.pile else "leader-must-play")


def _rule_for_jumping_in(settings: Settings, trick: Trick, cards: Cards, player: str) -> str | None:
    if not cards or not trick.pile or player == trick.top_player:
        return None
    if isinstance(play := play_on(settings, trick.pile, cards, trick.revolution), Verdict):
        return None
    if settings.twos_out_of_turn and play.is_set_of("2"):
        return "twos-out-of-turn"
    return "complete-four" if completes_four(settings, trick.pile, play) else None


def _move_on(trick: Trick, verdict: Verdict) -> Ruling:
    """Find who is next after a legal turn, and name the players in its effects."""
    if len(trick.seats) - len(trick.out) <= 1:
        verdict = _with(_without(verdict, _ENDED_WITH_THE_ROUND), Effect("round-over", "places"))
        return Ruling(verdict, trick.cleared()._replace(next=None, revolution=False, reversed=False))
    waiting = _still_to_play(trick, verdict.player)
    if skip := verdict.effect("skip"):
        verdict = _with(verdict, skip._replace(players=waiting[: skip.skips]))
        waiting = waiting[skip.skips :]
    clear = verdict.effect("clear")
    if waiting and not clear:
        return Ruling(_with(verdict, Effect("next", "turn-order", waiting[:1])), trick._replace(next=waiting[0]))
    leader = next(seat for seat in trick.seats_from(trick.top_player or verdict.player) if seat not in trick.out)
    clear = Effect("clear", clear.rule if clear else "turn-order", (leader,))
    return Ruling(_with(_without(verdict, _ENDED_BY_A_CLEAR), clear), trick.cleared()._replace(next=leader))


def _still_to_play(trick: Trick, player: str) -> tuple[str, ...]:
    """Who has a turn after this player, before it comes round to whoever played the top."""
    before_the_top = takewhile(lambda seat: seat != trick.top_player, trick.seats_from(player)[1:])
    return tuple(seat for seat in before_the_top if seat not in trick.out | trick.locked_out)


def _with_drinks(settings: Settings, ruling: Ruling) -> Ruling:
    """The ruling with who drinks as its last effects."""
    verdict = ruling.verdict
    if for_everyone := verdict.effect("all-drink"):
        verdict = _with(verdict, for_everyone)
    if settings.drinks and (ruling.penalised or (verdict.skips and not ruling.trick.seats)):
        verdict = _with(verdict, Effect("drink", "drink-pass", ruling.penalised))
    return ruling._replace(verdict=verdict)


def _without(verdict: Verdict, kinds: tuple[EffectKind, ...]) -> Verdict:
    return verdict._replace(effects=tuple(effect for effect in verdict.effects if effect.kind not in kinds))


def _with(verdict: Verdict, effect: Effect) -> Verdict:
    """The verdict with this as its last effect, in place of any other of its kind."""
    return verdict._replace(effects=(*_without(verdict, (effect.kind,)).effects, effect))
