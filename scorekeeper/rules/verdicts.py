"""A verdict on a turn: its reason, its effects, the rule behind each, and how they are said."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from .cards import Ranks, rank_name, say_play, say_ranks
from .words import capital, count, listed, number

Name = Callable[[str], str]  # What to call a seat.
EffectKind = Literal["jump-in", "social", "demotion", "skip", "clear", "next", "round-over"]


class Reason(NamedTuple):
    legal: bool
    rule: str  # The rulebook entry that decides it.
    sentence: str


# By their stable codes, which `judge --json` prints and stored rulings hold.
REASONS = {
    "lead": Reason(True, "lead-anything", "Anything may be led, so {play} may start the pile."),
    "higher": Reason(True, "sets", "{Play} can go on {other}: the rank is higher."),
    "equal": Reason(True, "equal", "{Play} can go on {other}: a play may equal the top."),
    "bigger-set": Reason(True, "sets", "{Play} can go on {other}: it is a bigger set."),
    "twos-win": Reason(True, "twos", "{Play} can go on {other}: 2s beat anything else, whatever its size."),
    "twos-answered": Reason(True, "twos", "{Play} can go on {other}: it takes at least as many 2s."),
    "completes-four": Reason(True, "complete-four", "{Play} can go on {other}: completing four is legal at any size."),
    "pass": Reason(True, "passing", "Anyone may pass, even with a legal play in hand."),
    "mixed-ranks": Reason(False, "one-rank", "A play is cards of one rank, and {ranks} is not."),
    "no-jokers": Reason(False, "jokers", "A joker cannot be played: this game has none."),
    "joker-mixed": Reason(False, "jokers", "A joker is a rank of its own here, so it cannot count among {rank}s."),
    "joker-misdeclared": Reason(False, "jokers", "A joker called as {play} cannot be played with {rank}s."),
    "joker-as-two": Reason(False, "jokers", "A joker can be any rank here except a 2."),
    "too-many-cards": Reason(False, "deck-count", "That makes {play}, and there are only {size} in {decks}."),
    "twos-stand": Reason(False, "twos", "{Play} cannot go on {other}: it takes at least as many 2s."),
    "equal-barred": Reason(False, "equal", "{Play} cannot go on {other}: a play must beat the top, not equal it."),
    "too-few": Reason(False, "sets", "{Play} cannot go on {other}: it takes {size} cards."),
    "wrong-size": Reason(False, "sets", "{Play} cannot go on {other}: a play must have the same number of cards."),
    "too-low": Reason(False, "sets", "{Play} cannot go on {other}: the rank is lower."),
    "leader-must-play": Reason(False, "leader-plays", "The pile is empty, and the leader must play."),
    "out-of-turn": Reason(False, "turn-order", "It is {due}’s turn, not {player}’s."),
    "player-out": Reason(False, "turn-order", "{player} is out and takes no more turns."),
    "round-over": Reason(False, "places", "The round is over: only one player still holds cards."),
}
_BIGGER_BUT_TOO_LOW = "{Play} cannot go on {other}: even a bigger set may not be of a lower rank."


class Effect(NamedTuple):
    kind: EffectKind
    rule: str  # The rulebook entry that causes it.
    players: tuple[str, ...] = ()  # Who is skipped, demoted, next or to lead, where there are seats.
    skips: int = 0


class Verdict(NamedTuple):
    """Only facts, so that it can be stored and said again later with other names."""

    reason: str
    cards: Ranks = ()  # What the cards count as.
    against: Ranks = ()  # What they were measured against: usually the top.
    decks: int = 0  # Where there were too few of them.
    player: str = ""  # Empty without seats.
    due: str = ""  # Whose turn it was, where it was taken from them.
    effects: tuple[Effect, ...] = ()

    @property
    def legal(self) -> bool:
        return REASONS[self.reason].legal

    @property
    def rule(self) -> str:
        return REASONS[self.reason].rule

    @property
    def text(self) -> str:
        return self.explained(str)

    @property
    def skips(self) -> int:
        return sum(effect.skips for effect in self.effects)

    @property
    def social(self) -> bool:
        return self.effect("social") is not None

    def effect(self, kind: EffectKind) -> Effect | None:
        return next((effect for effect in self.effects if effect.kind == kind), None)

    def explained(self, name: Name) -> str:
        sentence = REASONS[self.reason].sentence
        if self.reason == "too-low" and len(self.cards) > len(self.against):
            sentence = _BIGGER_BUT_TOO_LOW
        return sentence.format(
            play=say_play(self.cards),
            Play=capital(say_play(self.cards)),
            ranks=say_ranks(self.cards),
            other=say_play(self.against),
            rank="".join(map(rank_name, self.against[:1])),
            size=number(len(self.against)),
            decks=count(self.decks, "deck"),
            player=self.player and name(self.player),
            due=self.due and name(self.due),
        )

    def told_effects(self, name: Name = str) -> list[tuple[str, Effect]]:
        """Each effect with its sentence, less a skip that finds nobody to skip."""
        felt = [effect for effect in self.effects if effect.kind != "skip" or effect.players or not self.player]
        return [(_tell(effect, listed(map(name, effect.players))), effect) for effect in felt]


def _tell(effect: Effect, who: str) -> str:
    match effect.kind:
        case "jump-in":
            return "It may come out of turn."
        case "social":
            return "That is a social."
        case "demotion":
            return f"{who} finished on 2s and is demoted."
        case "skip":
            return _tell_skip(effect, who)
        case "clear":
            return (
                f"The pile clears and {who} leads." if effect.players else "The pile clears and the same player leads."
            )
        case "next":
            return f"It is {who}’s turn."
        case "round-over":
            return "The round is over."


def _tell_skip(effect: Effect, who: str) -> str:
    if effect.players:
        return f"{who} is skipped." if len(effect.players) == 1 else f"{who} are skipped."
    return "The match skips the next player." if effect.skips == 1 else f"The match skips {effect.skips} players."
