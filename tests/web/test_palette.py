"""Every player's colour meets WCAG AA, in dark and light."""

import re

from scorekeeper.config import ROOT
from scorekeeper.night.limits import COLOURS
from scorekeeper.web.palette import PALETTE


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_every_colour_reads_on_every_ground():
    base = (ROOT / "static/css/base.css").read_text()
    grounds = [luminance(colour) for colour in re.findall(r"--(?:page|panel|face|tint): (#\w{6})", base)]
    assert len(set(PALETTE.values())) == COLOURS
    for deep, bright in PALETTE.values():
        assert (min(g for g in grounds if g > 0.5) + 0.05) / (luminance(deep) + 0.05) >= 4.5, deep
        assert (luminance(bright) + 0.05) / (max(g for g in grounds if g < 0.5) + 0.05) >= 4.5, bright
