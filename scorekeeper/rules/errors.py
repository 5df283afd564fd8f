"""Input that the rules cannot take. An illegal play is a verdict, never one of these."""

from .cards import Cards, lacks_a_suit, say_ranks
from .words import listed


class BadInput(ValueError):
    """Its message is a sentence for the person who typed the input."""


class UnreadableCards(BadInput):
    def __init__(self, piece: str, hint: str = "Cards look like 5 5, KK, 10, Q♠ or joker.") -> None:
        super().__init__(f"Cannot read “{piece[:40]}” as cards. {hint}")
        self.piece = piece


class SuitsNeeded(BadInput):
    """The answer turns on suits that were not given. `plays` are the cards of each play that lacks one."""

    def __init__(self, *plays: Cards) -> None:
        self.plays = tuple(cards for cards in plays if any(map(lacks_a_suit, cards)))
        bare = [[card.rank for card in cards if lacks_a_suit(card)] for cards in self.plays]
        named = listed(f"“{say_ranks(ranks)}”" for ranks in bare)
        super().__init__(f"That depends on the suits of {named}. Write them like {bare[0][0]}♠ or {bare[0][0]}h.")


class RefusedSettings(BadInput):
    """An unknown setting or value, or two that cannot go together."""


class UnmetNeed(RefusedSettings):
    """Settings that cannot go together. Making the `offer` as well would meet every need.

    The offer is empty where the changes that were asked for clash with one another. `why` names no setting's key.
    """

    def __init__(self, why: str, in_keys: str, offer: dict[str, str]) -> None:
        super().__init__(f"{why} {in_keys}")
        self.why, self.offer = why, offer
