"""A verdict on a turn: its reason, its effects, the rule behind each, and how they are said."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from .cards import Ranks, rank_name, say_play, say_ranks
from .words import capital, count, listed, number

Name = Callable[[str], str]  # What to call a seat.
EffectKind = Literal[
    "jump-in", "social", "revolution", "counter-revolution", "reverse", "flip", "lock", "may-lock", "foul",
    "demotion", "fall", "skip", "clear", "next", "round-over", "drink", "all-drink",
]  # fmt: skip


class Reason(NamedTuple):
    legal: bool
    rule: str  # The rulebook entry that decides it.
    sentence: str


# By their stable codes, which `judge --json` prints and stored rulings hold.
REASONS = {
    "lead": Reason(True, "lead-anything", "Anything may be led, so {play} may start the pile."),
    "higher": Reason(True, "sets", "{Play} can go on {other}: the rank is higher."),
    "lower": Reason(True, "sets", "{Play} can go on {other}: the order is upside down, so low beats high."),
    "equal": Reason(True, "equal", "{Play} can go on {other}: a play may equal the top."),
    "bigger-set": Reason(True, "sets", "{Play} can go on {other}: it is a bigger set."),
    "twos-win": Reason(True, "twos", "{Play} can go on {other}: 2s beat anything else, whatever its size."),
    "twos-answered": Reason(True, "twos", "{Play} can go on {other}: it takes at least as many 2s."),
    "completes-four": Reason(True, "complete-four", "{Play} can go on {other}: completing four is legal at any size."),
    "see-through": Reason(True, "powers", "{Play} can go on any set of that size, and the top is still {other}."),
    "spade-three": Reason(True, "spade-three", "The 3♠ beats a lone joker."),
    "pass": Reason(True, "passing", "Anyone may pass, even with a legal play in hand."),
    "not-in-pack": Reason(False, "ranks", "There are no {rank}s in this pack."),
    "no-sequence": Reason(False, "sequences", "{ranks} is neither one rank, nor three or more in a row of one suit."),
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
    "too-high": Reason(False, "sets", "{Play} cannot go on {other}: the order is upside down, so low beats high."),
    "needs-sequence": Reason(False, "sequences", "{Play} cannot go on {other}: it takes a sequence of {size}."),
    "sequence-on-set": Reason(False, "sequences", "{Play} cannot go on {other}: a sequence goes only on a sequence."),
    "suits-locked": Reason(False, "suit-lock", "{Play} cannot go on {other}: only the locked suits may follow."),
    "leader-must-play": Reason(False, "leader-plays", "The pile is empty, and the leader must play."),
    "out-of-turn": Reason(False, "turn-order", "It is {due}’s turn, not {player}’s."),
    "player-out": Reason(False, "turn-order", "{player} is out and takes no more turns."),
    "round-over": Reason(False, "places", "The round is over: only one player still holds cards."),
}
_BIGGER_BUT_TOO_LOW = "{Play} cannot go on {other}: even a bigger set may not be of a lower rank."


class Effect(NamedTuple):
    kind: EffectKind
    rule: str  # The rulebook entry that causes it.
    players: tuple[str, ...] = ()  # Who is skipped, demoted, next, to lead or to drink, where there are seats.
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
    foul: bool = False  # Whether it would be one as a final play.
    decided_by: str = ""  # The rulebook entry, where it is not the usual one for the reason.

    @property
    def legal(self) -> bool:
        return REASONS[self.reason].legal

    @property
    def rule(self) -> str:
        return self.decided_by or REASONS[self.reason].rule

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

    def told_effects(self, name: Name = str, marked: Sequence[str] = ()) -> list[tuple[str, Effect]]:
        """Each effect with its sentence, less a skip that finds nobody to skip. The `marked` do not drink."""
        felt = [effect for effect in self.effects if effect.kind != "skip" or effect.players or not self.player]
        return [(_tell(effect, name, marked), effect) for effect in felt]


_ALWAYS_SAID: dict[EffectKind, str] = {
    "jump-in": "It may come out of turn.",
    "social": "That is a social.",
    "revolution": "That is a revolution: the order turns over.",
    "counter-revolution": "That ends the revolution: the order turns back.",
    "reverse": "The turns change direction.",
    "flip": "The order turns over until the pile clears.",
    "lock": "The trick is locked to those suits.",
    "may-lock": "If the suits are the same, that locks the trick.",
    "foul": "As a final play it is a foul.",
    "round-over": "The round is over.",
}


def _tell(effect: Effect, name: Name, marked: Sequence[str]) -> str:
    who = listed(map(name, effect.players))
    match effect.kind:
        case "demotion" if effect.rule == "foul-finish":
            return f"{who} finished on a foul and is demoted."
        case "demotion":
            return f"{who} finished on 2s and is demoted."
        case "fall":
            return f"{who} was not first again, so stops and comes last."
        case "skip":
            return _tell_skip(effect, who)
        case "clear" if effect.players:
            return f"The pile clears and {who} leads."
        case "clear":
            return "The pile clears and the same player leads."
        case "next":
            return f"It is {who}’s turn."
        case "drink" if effect.players:
            return " ".join(f"{name(p)} takes a mark." if p in marked else f"{name(p)} drinks." for p in effect.players)
        case "drink":
            return "Whoever is skipped drinks."
        case "all-drink" if marked:
            return f"Everyone drinks. A mark instead for {listed(map(name, marked))}."
        case "all-drink":
            return "Everyone drinks."
    return _ALWAYS_SAID[effect.kind]


def _tell_skip(effect: Effect, who: str) -> str:
    if effect.players:
        return f"{who} is skipped." if len(effect.players) == 1 else f"{who} are skipped."
    cause = "The match" if effect.rule == "skip" else "It"
    return f"{cause} skips the next player." if effect.skips == 1 else f"{cause} skips {effect.skips} players."
