"""The rulebook for one table, written from its settings and titles."""

from scorekeeper.rules import Settings
from scorekeeper.rules.catalogue import CATALOGUE, DEAL, NIGHT, PLAYS, SWAP, TURNS

from .fine_print import DRINKS, PLACES, Entry, fine_print

OWN_WORDS = "In our own words"
# A table that does not play these need not read that it does not.
_UNSAID_WHEN_OFF = (
    "powers",
    "sequences",
    "revolution",
    "suit-lock",
    "spade-three",
    "foul-finish",
    "fall",
    "finish",
    "record",
)
_OFF = Settings().written()


def rulebook(settings: Settings) -> dict[str, list[Entry]]:
    """The full rules by section. A setting that a verdict can turn on has an entry under its own key."""
    book: dict[str, list[Entry]] = {OWN_WORDS: _own_words(settings)}
    book |= {section: [] for section in (PLAYS, TURNS, DEAL, SWAP, PLACES, NIGHT, DRINKS)}
    chosen = [(CATALOGUE[key].section, Entry(key, settings.sentence(key))) for key in _worth_saying(settings)]
    details = [(section, e._replace(text=settings.ladder.fill(e.text))) for section, e in fine_print(settings)]
    # Stable: each section opens with what always holds, then has this table's choices, their details, and our rulings.
    for section, entry in sorted(details + chosen, key=lambda item: (item[1].is_ruling, item[1].is_detail)):
        book[section].append(entry)
    return {section: entries for section, entries in book.items() if entries}


def _own_words(settings: Settings) -> list[Entry]:
    entries = [Entry(f"table-rule-{number}", rule.sentence) for number, rule in enumerate(settings.table_rules, 1)]
    if entries:
        entries.append(Entry("table-rules", "The referee does not apply these. The table does."))
    return entries


def _worth_saying(settings: Settings) -> list[str]:
    written = settings.written()
    unsaid = {"table-rules", *(key for key in _UNSAID_WHEN_OFF if written[key] == _OFF[key])}
    if not (settings.sequences and settings.powers):
        unsaid.add("powers-in-sequences")
    if settings.swap == "none":
        unsaid |= {key for key, setting in CATALOGUE.items() if setting.section == SWAP and key != "swap"}
    return [key for key in CATALOGUE if key not in unsaid]
