"""What a place in a round scores, and what a streak earns."""

from .settings import Settings


def points_by_place(settings: Settings, players: int) -> list[int]:
    """Points for each place, first place first."""
    if settings.points == "places":
        return list(range(players - 1, -1, -1))
    return [*settings.points, *[0] * players][:players]


def wins_for_a_rule(settings: Settings) -> int | None:
    """How many wins in a row earn a made rule, if any number does."""
    return None if settings.streak_rule == "none" else int(settings.streak_rule)
