"""The rules of President as pure functions. The names below are the public API."""

from .beating import lowest_answers
from .errors import BadInput, RefusedSettings, SuitsNeeded, UnreadableCards
from .notation import read_cards
from .settings import PRESETS, Settings, house_rules
from .swap_rulings import SwapRuling
from .swaps import judge_swap
from .tricks import Ruling, judge
from .verdicts import Verdict

__all__ = [
    "PRESETS",
    "BadInput",
    "RefusedSettings",
    "Ruling",
    "Settings",
    "SuitsNeeded",
    "SwapRuling",
    "UnreadableCards",
    "Verdict",
    "house_rules",
    "judge",
    "judge_swap",
    "lowest_answers",
    "read_cards",
]
