"""Whether a phone has said which player it is."""

from .gate import Visit

NOBODY = "-"  # A phone that has said it is no player in particular.


def is_new_guest(visit: Visit, who: str) -> bool:
    """A player's phone, in a night that is on, which has not said who it is."""
    night = visit.ledger.night
    return visit.role == "player" and not night.ended and who != NOBODY and who not in night.players
