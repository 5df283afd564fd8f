"""Each setting as a question on a form, built from its declaration, and searching among them."""

from typing import NamedTuple

from scorekeeper.rules import Settings
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.declarations import OpenSetting, Setting, Titles
from scorekeeper.rules.needs import unmet_needs

INVENTED = ("powers", "table-rules")  # These are built up a rule at a time, under "Invent a rule".
_HOW_TO_WRITE = {
    "titles": ("Our own titles, from the top down", "King, Duke, Commoner, Servant, Fool"),
    "ranks": ("Our own ranks, from low to high", "6 7 8 9 J Q K 10 A"),
    "first-lead": ("Another card: its rank, then s, h, d or c", "3s"),
    "points": ("Our own points, from first place down", "5 3 1"),
    "finish": ("Our own number of rounds or points", "50 points"),
}


class Question(NamedTuple):
    key: str
    section: str
    text: str
    answer: str  # The table's, in words,
    value: str  # and as written.
    choices: dict[str, str]
    own: tuple[str, str] | None  # Where a table may write its own answer: a label and an example.


def questions(settings: Settings) -> list[Question]:
    """Section by section."""
    sections, written = [*dict.fromkeys(setting.section for setting in CATALOGUE.values())], settings.written()
    asked = [_question(settings, key, written[key]) for key in CATALOGUE if key not in INVENTED]
    return sorted(asked, key=lambda question: sections.index(question.section))


def _question(settings: Settings, key: str, value: str) -> Question:
    setting = CATALOGUE[key]
    choices = {
        choice: settings.ladder.fill(sentence)
        for choice, sentence in setting.sentences.items()
        if settings.drinks or not _needs_drinks(settings, key, choice)
    }
    answer = choices.get(value) or settings.sentence(key)
    return Question(key, setting.section, setting.question, answer, value, choices, _how_to_write(key, setting))


def _needs_drinks(settings: Settings, key: str, value: str) -> bool:
    """A table without drinks is not shown these."""
    return any(need.met_by == ("drinks", "yes") for need in unmet_needs(settings.overwritten({key: value})))


def _how_to_write(key: str, setting: Setting) -> tuple[str, str] | None:
    if not isinstance(setting, OpenSetting | Titles):
        return None
    return _HOW_TO_WRITE.get(key, ("Our own", [*setting.sentences][-1]))


def matching(asked: list[Question], search: str) -> list[Question]:
    """The questions that hold every word searched for, in themselves or in an answer."""
    words = search.casefold().split()
    return [question for question in asked if words and all(word in _searched(question) for word in words)]


def _searched(question: Question) -> str:
    return " ".join([question.key, question.section, question.text, *question.choices.values()]).casefold()
