"""Whose turn it is: plays and passes going round the seats."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .cards import MAX_DECKS, Cards, read_cards
from .errors import BadInput, UnreadableCards
from .names import check_head_count, name_key
from .plays import Pile, Verdict, completes_four, judge_play
from .seats import clockwise_from
from .settings import Settings
from .words import NUMBERS, count, listed

MAX_TURNS = 200
_COUNT_OR_CARD = r"(?i)(?!2 2s)([2-9]) +(10|[2-9tjqka])s"  # "3 5s" is three 5s, or a 3 and the 5 of spades.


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


class Ruling(NamedTuple):
    """The verdict on one turn, and the table after it. An illegal turn leaves the table as it was."""

    verdict: Verdict
    trick: Trick
    player: str | None = None
    skipped: tuple[str, ...] = ()
    demoted: bool = False
    turn: int = 1

    @property
    def legal(self) -> bool:
        return self.verdict.legal

    @property
    def clears(self) -> bool:
        return self.legal and not self.trick.pile

    @property
    def penalised(self) -> tuple[str, ...]:
        """Who passed or was skipped, which costs a drink where drinks are on."""
        return (self.player,) if self.legal and self.player and not self.verdict.play else self.skipped

    @property
    def follows(self) -> list[str]:
        """What a legal turn leads to, in sentences."""
        if not self.legal:
            return []
        said = ["That is a social."] if self.verdict.social else []
        if self.demoted:
            said.append(f"{self.player} finished on 2s and is demoted.")
        if not self.trick.seats:
            if skips := self.verdict.skips:
                said.append(f"The match skips {'the next player' if skips == 1 else count(skips, 'player')}.")
            return said + ["The pile clears and the same player leads."] * self.clears
        if self.skipped:
            said.append(f"{listed(self.skipped)} {'is' if len(self.skipped) == 1 else 'are'} skipped.")
        if (player := self.trick.next) is None:
            return [*said, "The round is over."]
        return [*said, f"The pile clears and {player} leads." if self.clears else f"It is {player}’s turn."]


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
        if both := re.fullmatch(_COUNT_OR_CARD, said.strip()):
            hint = f"That could be two cards. For a set, write “{NUMBERS[int(both[1])]} {both[2]}s”."
            raise UnreadableCards(both[0], hint)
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
    player = turn.player or trick.next
    verdict = _judge_turn(settings, trick, turn, player)
    if not verdict.legal:
        return Ruling(verdict, trick, player)
    if verdict.play:
        trick = trick._replace(pile=() if verdict.clears else (*trick.pile, verdict.play), top_player=player)
    if player is None:
        return Ruling(verdict, trick)
    if turn.out:
        trick = trick._replace(out=trick.out | {player})
    if not turn.cards and settings.pass_locks_out:
        trick = trick._replace(locked_out=trick.locked_out | {player})
    on_twos = turn.out and verdict.play is not None and verdict.play.rank == "2"
    trick, skipped = _move_on(trick, player, verdict)
    return Ruling(verdict, trick, player, skipped, on_twos and settings.finish_on_two == "last")


def _judge_turn(settings: Settings, trick: Trick, turn: Turn, player: str | None) -> Verdict:
    if trick.seats and trick.next is None:
        return Verdict(False, "round-over", "places", "The round is over: only one player still holds cards.")
    if player in trick.out:
        return Verdict(False, "player-out", "turn-order", f"{player} is out and takes no more turns.")
    if turn.cards:
        verdict = judge_play(settings, trick.pile, turn.cards, trick.decks)
    elif trick.pile:
        verdict = Verdict(True, "pass", "passing", "Anyone may pass, even with a legal play in hand.")
    else:
        verdict = Verdict(False, "leader-must-play", "leader-plays", "The pile is empty, and the leader must play.")
    if player == trick.next or not verdict.legal:
        return verdict
    if (play := verdict.play) and trick.pile and player != trick.top_player:
        if settings.twos_out_of_turn and play.rank == "2":
            return verdict._replace(rule="twos-out-of-turn", text=f"{verdict.text} 2s may come out of turn.")
        if completes_four(settings, trick.pile, play):
            return verdict._replace(rule="complete-four", text=f"{verdict.text} It may come out of turn.")
    return Verdict(False, "out-of-turn", "turn-order", f"It is {trick.next}’s turn, not {player}’s.")


def _move_on(trick: Trick, player: str, verdict: Verdict) -> tuple[Trick, tuple[str, ...]]:
    """Find who is next after a player's turn, and who is skipped on the way."""
    cleared = trick._replace(pile=(), top_player=None, locked_out=frozenset(), next=None)
    if len(trick.seats) - len(trick.out) <= 1:
        return cleared, ()
    skipped: list[str] = []
    for seat in () if verdict.clears else (*clockwise_from(trick.seats, player)[1:], player):
        if seat == trick.top_player:
            break
        if seat in trick.out or seat in trick.locked_out:
            continue
        if len(skipped) == verdict.skips:
            return trick._replace(next=seat), tuple(skipped)
        skipped.append(seat)
    leader = next(seat for seat in clockwise_from(trick.seats, trick.top_player or player) if seat not in trick.out)
    return cleared._replace(next=leader), tuple(skipped)
