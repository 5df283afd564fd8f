"""The rules of President as pure functions. The names below are the public API."""

from .cards import read_cards
from .errors import BadInput, RefusedSettings, UnreadableCards
from .plays import Verdict, lowest_answers
from .settings import PRESETS, Settings, house_rules
from .swaps import SwapRuling, judge_swap
from .tricks import Ruling, judge

__all__ = [
    "PRESETS",
    "BadInput",
    "RefusedSettings",
    "Ruling",
    "Settings",
    "SwapRuling",
    "UnreadableCards",
    "Verdict",
    "house_rules",
    "judge",
    "judge_swap",
    "lowest_answers",
    "read_cards",
]
