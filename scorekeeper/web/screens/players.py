"""Who is playing, where they sit and how they rank. The night itself is all that these templates need."""

from .view import Screen

SCREENS = [
    Screen("players", "Players", needs="player"),
    Screen("add-me", "Add me", tab="table", needs="player"),
    Screen("seats", "Seats and order", needs="player"),
]
