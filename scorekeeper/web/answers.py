"""The referee's answers to the three kinds of question."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.night.state import Night
from scorekeeper.rules import BadInput, Settings, judge_swap, lowest_answers, read_cards
from scorekeeper.rules.alternatives import Alternative, alternatives
from scorekeeper.rules.cards import Card, Cards, say_set
from scorekeeper.rules.catalogue import PLAYS, SWAP, TURNS
from scorekeeper.rules.plays import Pile, Play, judge_play
from scorekeeper.rules.swaps import SwapRuling, swap_size
from scorekeeper.rules.tricks import Ruling, Trick, Turn, read_turns, take_turn, walk
from scorekeeper.rules.words import capital

from .questions import Court, Question, court_for, giver_in, read_question

MAX_SENTENCE = 2_000


class Answer(NamedTuple):
    headline: str
    text: str
    good: bool | None = None  # None until there is something to rule on.
    rule: str = ""
    follows: Sequence[str] = ()
    others: Sequence[Alternative] = ()
    beaten_by: Sequence[Cards] = ()
    ruling: Ruling | None = None
    trick: Trick | None = None
    swap: SwapRuling | None = None
    unless: str = ""  # What would change the ruling, where the cards may only be half entered.

    @property
    def sentence(self) -> str:
        return " ".join([f"{self.headline}.", self.text, *self.follows])


def answer(question: Question, court: Court) -> Answer:
    """Raises BadInput."""
    return {"": _is_it_legal, "turn": _whose_turn, "swap": _was_it_fair}[question.ask](question, court)


def ruling_sentence(night: Night, query: str) -> str:
    question = read_question(query)
    found = answer(question, court_for(question, night))
    if found.good is None:
        raise BadInput("There is no ruling to show yet.")
    if giver := giver_in(night, question):
        return f"{night.name(giver)}’s swap: {found.sentence}"[:MAX_SENTENCE]
    return found.sentence[:MAX_SENTENCE]


def _is_it_legal(question: Question, court: Court) -> Answer:
    top, play = read_cards(question.top), read_cards(question.play)
    if not top and not play:
        return Answer("Is it legal?", "Tap the top of the pile, then the play. Leave the top empty for a lead.")

    def before(settings: Settings) -> Ruling | None:
        """The ruling on the top itself, which may have cleared the pile or be no play at all."""
        if not top:
            return None
        led = judge_play(settings, (), top).play
        under: Pile = (Play(led.rank, (Card(led.rank),)),) * question.under if led else ()
        return take_turn(
            settings._replace(equal=True, sets="bigger-wins"), Trick(decks=court.decks, pile=under), Turn(top)
        )

    def rule(settings: Settings) -> Ruling:
        if (first := before(settings)) and not first.legal:
            raise BadInput(f"That cannot be the top. {first.verdict.text}")
        return take_turn(settings, first.trick if first else Trick(decks=court.decks), Turn(play))

    first = before(court.settings)
    if first and not first.legal:
        others = alternatives(court.settings, (PLAYS,), lambda s: (found := before(s)) and found.legal)
        return Answer("That top is not legal", first.verdict.text, False, first.verdict.rule, others=others)
    if first and not play:
        if first.clears:
            rule_id = "social" if first.verdict.social else "twos"
            return Answer("Nothing to beat", " ".join(first.follows), rule=rule_id, ruling=first)
        lowest = list(lowest_answers(court.settings, first.trick.pile, court.decks).values())
        on_top = str(first.trick.pile[-1])
        text = "The lowest answer of each size:" if lowest else f"Nothing can go on {on_top}."
        return Answer(f"What beats {on_top}?", text, rule="sets", beaten_by=lowest)
    ruling = rule(court.settings)
    found = _from_ruling(ruling, alternatives(court.settings, (PLAYS,), lambda settings: rule(settings).legal))
    if first and first.clears and first.verdict.play:
        return found._replace(text=f"{capital(str(first.verdict.play))} cleared the pile. {found.text}")
    return found


def _from_ruling(ruling: Ruling, others: Sequence[Alternative]) -> Answer:
    verdict = ruling.verdict
    headline = "Legal" if ruling.legal else "Not legal"
    return Answer(headline, verdict.text, ruling.legal, verdict.rule, ruling.follows, others, (), ruling, ruling.trick)


def walked(question: Question, court: Court) -> tuple[Trick, list[Turn], list[Ruling]]:
    names = tuple(court.seats.values())
    if len(names) < 2:
        raise BadInput("A trick needs players who still hold cards.")
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    turns = [turn._replace(player=numbered.get(turn.player or "")) for turn in read_turns(question.turns, [*numbered])]
    start = Trick(names, names[0], court.decks)
    return start, turns, walk(court.settings, start, turns)


def _whose_turn(question: Question, court: Court) -> Answer:
    start, turns, rulings = walked(question, court)
    read_cards(question.play)
    if not rulings:
        return Answer(
            f"{start.next} leads", "Tap the cards, then Play. If someone else led, tap their name.", trick=start
        )
    last = rulings[-1]
    trick, turn = rulings[-2].trick if len(rulings) > 1 else start, turns[len(rulings) - 1]

    def outcome(settings: Settings) -> object:
        ruling = take_turn(settings, trick, turn)
        return ruling.legal, ruling.trick.next, ruling.clears, ruling.demoted

    found = _from_ruling(last, alternatives(court.settings, (PLAYS, TURNS), outcome))
    if not last.legal:
        return found
    did = f"played {say_set(play.rank, play.size)}" if (play := last.verdict.play) else "passed"
    return found._replace(text=f"{last.player} {did}{' and is out' * turn.out}. {found.text * bool(play)}".strip())


def _was_it_fair(question: Question, court: Court) -> Answer:
    giver = question.giver or "asshole"
    hand, gave = read_cards(question.hand), read_cards(question.gave)
    if len(hand) < swap_size(court.settings, court.players, giver):
        title = court.settings.ladder.of_giver(giver)
        end = "bottom" if "president" in giver else "top"
        return Answer(
            "Was the swap fair?",
            f"Tap the {end} of the {title}’s hand as it was dealt, with every card of those ranks.",
        )

    def rule(settings: Settings) -> SwapRuling:
        return judge_swap(settings, court.players, question.hand, giver, question.gave if gave else None)

    swap = rule(court.settings)
    if swap.fair is None:
        return Answer("What is owed", swap.why, rule=swap.rule, swap=swap)
    others = alternatives(court.settings, (SWAP,), lambda settings: rule(settings).fair)
    found = Answer("Fair" if swap.fair else "Not fair", swap.text, swap.fair, swap.rule, others=others, swap=swap)
    if len(gave) < swap.size:
        return found._replace(headline="One card short", unless="Tap the other card. With none, it is not fair.")
    return found
