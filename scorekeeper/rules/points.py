"""What a place in a round scores."""

from .settings import Settings


def points_by_place(settings: Settings, players: int) -> list[int]:
    """Points for each place, first place first."""
    if settings.points == "places":
        return list(range(players - 1, -1, -1))
    return [max(2 - place, 0) for place in range(players)]
