"""What the referee found, as facts that a night can store and that can be said again with today's names."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from scorekeeper.rules import BadInput, SwapRuling, Verdict
from scorekeeper.rules.cards import MAX_CARDS, MAX_DECKS, say_play
from scorekeeper.rules.names import MAX_PLAYERS
from scorekeeper.rules.swap_rulings import Debt, SwapReason
from scorekeeper.rules.table_rules import MAX_RULE_TEXT, MAX_TABLE_RULES
from scorekeeper.rules.verdicts import REASONS, Effect, EffectKind, Name
from scorekeeper.rules.words import capital, listed

from .questions import Id

Ranks = Annotated[tuple[Annotated[str, Meta(max_length=2)], ...], Meta(max_length=2 * MAX_CARDS)]
RuleText = Annotated[str, Meta(max_length=MAX_RULE_TEXT)]


class Wording(NamedTuple):
    headline: str
    text: str
    effects: tuple[tuple[str, str], ...] = ()  # A sentence for each, and the rulebook entry behind it.


class Fact(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Part of the export format."""


class EffectFound(Fact, frozen=True):
    kind: EffectKind
    rule: Id
    players: Annotated[tuple[Id, ...], Meta(max_length=MAX_PLAYERS)] = ()
    skips: Annotated[int, Meta(ge=0, le=MAX_CARDS)] = 0


class PlayFinding(Fact, frozen=True, tag_field="on", tag="play"):
    """A `Verdict`, and what the question adds to it."""

    reason: Id
    cards: Ranks = ()
    against: Ranks = ()
    decks: Annotated[int, Meta(ge=0, le=MAX_DECKS)] = 0
    player: Id = ""
    due: Id = ""
    effects: Annotated[tuple[EffectFound, ...], Meta(max_length=16)] = ()
    went_out: bool = False
    of_the_top: bool = False  # The top itself is what is not legal.
    cleared_by: Ranks = ()  # The top, where it had cleared the pile before the play.
    marked: Annotated[tuple[Id, ...], Meta(max_length=MAX_PLAYERS)] = ()  # Who takes a mark in place of a drink.
    unapplied: Annotated[tuple[RuleText, ...], Meta(max_length=MAX_TABLE_RULES)] = ()  # Table rules about these cards.

    def __post_init__(self) -> None:
        if self.reason not in REASONS:
            raise BadInput(f"There is no reason “{self.reason}”.")

    @classmethod
    def of(cls, verdict: Verdict) -> "PlayFinding":
        effects = tuple(EffectFound(*effect) for effect in verdict.effects)
        return cls(verdict.reason, verdict.cards, verdict.against, verdict.decks, verdict.player, verdict.due, effects)

    @property
    def verdict(self) -> Verdict:
        effects = tuple(Effect(effect.kind, effect.rule, effect.players, effect.skips) for effect in self.effects)
        return Verdict(self.reason, self.cards, self.against, self.decks, self.player, self.due, effects)

    def worded(self, name: Name) -> Wording:
        verdict = self.verdict
        text = verdict.explained(name)
        if self.cleared_by:
            text = f"{capital(say_play(self.cleared_by))} cleared the pile. {text}"
        if self.player and verdict.legal:
            text = self._as_a_turn(name(self.player), text)
        if self.unapplied:
            quoted = listed(f"“{rule}”" for rule in self.unapplied)
            text = f"{text} The table also says {quoted}, which the referee has not applied."
        if not verdict.legal:
            return Wording("That top is not legal" if self.of_the_top else "Not legal", text)
        effects = tuple((told, effect.rule) for told, effect in verdict.told_effects(name, self.marked))
        return Wording("Legal", text, effects)

    def _as_a_turn(self, player: str, why: str) -> str:
        if not self.cards:
            return f"{player} passed."
        if self.went_out:
            return f"{player} played {say_play(self.cards)} and is out. {why}"
        return f"{player} played {say_play(self.cards)}. {why}"


class SwapFinding(Fact, frozen=True, tag_field="on", tag="swap"):
    """A `SwapRuling`, field for field."""

    size: Annotated[int, Meta(ge=0, le=2)]
    debt: Debt
    owed: Ranks | None
    protected: Ranks
    whole: bool
    given: Ranks
    reason: SwapReason

    @classmethod
    def of(cls, ruling: SwapRuling, reason: SwapReason) -> "SwapFinding":
        return cls(ruling.size, ruling.debt, ruling.owed, ruling.protected, ruling.whole, ruling.given, reason)

    def worded(self, name: Name) -> Wording:
        ruling = SwapRuling(self.size, self.debt, self.owed, self.protected, self.whole, self.given, self.reason)
        return Wording({True: "Fair", False: "Not fair", None: "Show more of the hand"}[ruling.fair], ruling.text)


Finding = PlayFinding | SwapFinding
