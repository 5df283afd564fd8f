"""What each player's colour looks like. It is here, and not in a stylesheet, because a saved picture has none."""

from typing import NamedTuple


class Shades(NamedTuple):
    deep: str  # Bears white, and reads on a light ground.
    bright: str  # Reads on a dark ground.


PALETTE = {
    1: Shades("#bb3324", "#ffa497"),  # red
    2: Shades("#2a62ad", "#9cc4ff"),  # blue
    3: Shades("#44701e", "#abd97f"),  # green
    4: Shades("#8c3596", "#e5a8ee"),  # purple
    5: Shades("#a54a08", "#ffb673"),  # orange
    6: Shades("#096e80", "#72d6e6"),  # teal
    7: Shades("#bf1560", "#ffa1c8"),  # pink
    8: Shades("#5b45bd", "#c2b5ff"),  # violet
    9: Shades("#7a6200", "#e6d05a"),  # ochre
    10: Shades("#46535f", "#c3ced8"),  # slate
    11: Shades("#05724f", "#6fe0b2"),  # jade
    12: Shades("#6b3a2a", "#dfbba6"),  # brown
}


def palette_styles() -> str:
    """A class for each colour, from `.c1` up."""
    return "\n".join(f".c{n} {{ --deep: {deep}; --bright: {bright}; }}" for n, (deep, bright) in PALETTE.items())
