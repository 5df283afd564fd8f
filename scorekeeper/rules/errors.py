"""Input that the rules cannot take. An illegal play is a verdict, never one of these."""


class BadInput(ValueError):
    """Its message is a sentence for the person who typed the input."""


class UnreadableCards(BadInput):
    def __init__(self, piece: str, hint: str = "Cards look like 5 5, KK, 10, Q♠ or joker.") -> None:
        super().__init__(f"Cannot read “{piece[:40]}” as cards. {hint}")
        self.piece = piece


class RefusedSettings(BadInput):
    """An unknown setting or value, or two that cannot go together."""


class UnmetNeed(RefusedSettings):
    """Settings that cannot go together. Making the `offer` as well would meet every need.

    The offer is empty where the changes that were asked for clash with one another. `why` names no setting's key.
    """

    def __init__(self, why: str, in_keys: str, offer: dict[str, str]) -> None:
        super().__init__(f"{why} {in_keys}")
        self.why, self.offer = why, offer
