"""A ruling on a swap: what was owed, whether it was given, and how that is said."""

from collections import Counter
from typing import Literal, NamedTuple

from .cards import Ranks, say_ranks, say_set
from .words import count, listed

Debt = Literal["no-swap", "no-vice-swap", "any", "lowest", "best", "from-a-set"]
SwapReason = Literal["fair", "unproven", "wrong-count", "not-held", "kept-lower", "held-back"]

_RULES: dict[Debt, str] = {
    "no-swap": "swap",
    "no-vice-swap": "vice-swap",
    "any": "give-back",
    "lowest": "give-back",
    "best": "protect-sets",
    "from-a-set": "short-hand",
}


class SwapRuling(NamedTuple):
    """Only facts, so that it can be stored and said again later."""

    size: int
    debt: Debt
    owed: Ranks | None  # Best first. None where any cards will do.
    protected: Ranks = ()
    whole: bool = True  # Whether the whole hand was shown.
    given: Ranks = ()
    reason: SwapReason | None = None  # None until what was given is known.

    @property
    def fair(self) -> bool | None:
        """None until what was given is known, and while it depends on cards that have not been shown."""
        return None if self.reason in (None, "unproven") else self.reason == "fair"

    @property
    def rule(self) -> str:
        """The rulebook entry that decides it."""
        if self.reason == "unproven":
            return "part-of-a-hand"
        if self.reason == "not-held" and self.size:
            return "fair-swap"
        return _RULES[self.debt]

    @property
    def text(self) -> str:
        given = say_ranks(self.given)
        match self.reason:
            case None:
                return self._what_is_owed()
            case "unproven":
                return f"Giving {given} could be fair: it depends on the rest of the hand."
            case "not-held":
                return f"That hand does not hold {given}."
            case "wrong-count":
                return f"The swap is {count(self.size, 'card')}, not {len(self.given)}."
            case "kept-lower":
                return f"Giving {given} keeps a lower card. {self._what_is_owed()}"
            case "held-back":
                return f"Giving {given} holds back a better card. {self._what_is_owed()}"
            case "fair":
                return f"Giving {given} is fair. {self._what_is_owed()}"

    def _what_is_owed(self) -> str:
        if self.debt in ("no-swap", "no-vice-swap"):
            return "That player swaps nothing at this table."
        if self.owed is None:
            return "Any card will do." if self.size == 1 else "Any two cards will do."
        hand, owed = "The hand" if self.whole else "The hand shown", say_ranks(self.owed)
        cards = "card" if self.size == 1 else "two cards"
        if self.debt == "lowest":
            return f"{hand} owes {owed}, its lowest {cards}."
        if self.debt == "from-a-set":
            return f"{hand} owes {owed}, as too few cards are outside its sets and the rest come from the highest."
        if self.protected:
            sets = listed(say_set(rank, size) for rank, size in Counter(self.protected).items())
            return f"{hand} owes {owed}, its best {cards} after setting aside {sets}."
        return f"{hand} owes {owed}, its best {cards}."
