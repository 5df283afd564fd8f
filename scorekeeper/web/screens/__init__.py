"""Every screen of a night. Each module holds one or a few, and `templates/night/` has a template for each."""

from . import (
    board,
    charts,
    corrections,
    drinks,
    history,
    house_rules,
    invite,
    made_rules,
    more,
    players,
    referee,
    rulebook,
    sheets,
    standings,
    table,
    tally,
)
from .view import Screen

SCREENS: dict[str, Screen] = {
    screen.name: screen
    for module in (
        table,
        more,
        sheets,
        referee,
        rulebook,
        house_rules,
        drinks,
        tally,
        made_rules,
        standings,
        charts,
        board,
        invite,
        history,
        corrections,
        players,
    )
    for screen in module.SCREENS
}
