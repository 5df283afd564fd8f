"""The words that one table needs, and what they mean."""

from scorekeeper.rules import Settings

from .comparison import is_rude


def glossary(settings: Settings) -> dict[str, str]:
    words = {
        "Round": "One deal, played until one player is left holding cards.",
        "Trick": "The turns from a lead until the pile is cleared. Some say hand.",
        "Top": "The latest play on the pile.",
        "Match": "A play of the same rank as the top, whatever its size.",
        "Out, live": "Out of cards, or still holding some.",
        "Pecking order": "Last round’s places, which give this round’s titles.",
        "Set": "A play of one rank.",
        "Skip": "Losing a turn. Some say it for a pass.",
        "{t.asshole} reflex": "Reaching to clear the pile after your term is over.",
    }
    if settings.ranks[-1] == "2":
        words["Trump"] = "What some call a 2."
    if settings.powers:
        words["Power"] = "What cards of one rank do when played, beyond beating the top."
    if settings.powers and settings.jokers != "none":
        words["Real card"] = "Any card but a joker."
    if settings.sequences:
        words["Sequence"] = "Three or more cards of one suit, in unbroken order."
    if settings.revolution:
        words["Revolution"] = "The order of the ranks turned upside down."
    if is_rude(settings):
        words["Slumming"] = "A high-ranking player doing favours for a low-ranking sweetheart."
    if settings.social and settings.drinks:
        words["Social"] = "Four of a rank in a row. It comes with a toast."
    elif settings.social:
        words["Social"] = "Four of a rank in a row."
    return {settings.ladder.fill(word): meaning for word, meaning in words.items()}
