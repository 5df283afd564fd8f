"""Putting a question to the referee."""

from .answers import Answer
from .court import Court
from .disputes import is_it_legal
from .questions import IsItLegal, Question, WasItFair, WhoseTurn
from .swap_checks import was_it_fair
from .walks import whose_turn


def answer(question: Question, court: Court) -> Answer:
    """Raises BadInput."""
    match question:
        case IsItLegal():
            return is_it_legal(question, court)
        case WhoseTurn():
            return whose_turn(question, court)
        case WasItFair():
            return was_it_fair(question, court)
