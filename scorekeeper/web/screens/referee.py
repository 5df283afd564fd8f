"""The referee's screen, in a night or without one."""

from typing import NamedTuple

from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from scorekeeper.night.actions.drinks import drinks_left
from scorekeeper.night.commands import ChangeSettings, Command, Demote, Drink
from scorekeeper.night.state import Night
from scorekeeper.rules import BadInput, read_cards
from scorekeeper.rules.alternatives import Alternative
from scorekeeper.rules.cards import JOKER, RANKS, rank_name
from scorekeeper.rules.settings import PRESET_NAMES, write_changes
from scorekeeper.rules.titles import GIVERS
from scorekeeper.rules.words import listed
from scorekeeper.web.answers import Answer, answer
from scorekeeper.web.forms import Fields, command_fields, read_fields, write_fields
from scorekeeper.web.keys import pressed, stepped
from scorekeeper.web.questions import Court, Question, court_for, giver_in, pinned

from .view import Context, Screen

KEYS = [(rank, rank_name(rank)) for rank in (*RANKS, JOKER)]


class Offer(NamedTuple):
    label: str
    fields: Fields


class SecondOpinion(NamedTuple):
    text: str
    fields: Fields  # To adopt it in a night,
    query: str  # or to ask again under it without one.


def referee_context(args: MultiDict[str, str], night: Night | None) -> Context:
    question = read_fields(args, Question)
    court, key = court_for(question, night), args.get("key", "")
    if question.ask == "turn":  # The seats are kept as first shown, so that a finish elsewhere cannot disturb the walk.
        question = replace(question, seats=tuple(court.seats))
    try:
        if question.ask == "turn" and key:
            question = stepped(question, court, key)
            court = court_for(question, night)
        question = pressed(question, key)
        found = answer(question, court)
        cards = {field: read_cards(getattr(question, field)) for field in ("top", "play", "hand", "gave")}
    except BadInput as error:
        found, cards = Answer("Cannot rule on that", str(error)), {}
    ladder = court.settings.ladder
    base = question if night is None else Question()
    return {
        "question": question,
        "fields": write_fields(question),
        "court": court,
        "answer": found,
        "cards": cards,
        "keys": KEYS,
        "tabs": [(ask, base.cleared(ask).query) for ask in ("", "turn", "swap")],
        "link": pinned(question, court, night).query,
        "rules_query": base.cleared("").query,
        "presets": PRESET_NAMES,
        "givers": [(giver, ladder.of_giver(giver)) for giver in GIVERS],
        "opinions": [_opinion(question, court, other) for other in found.others],
        "drinks": _who_drinks(court, found, night),
        "offers": _offers(question, court, found, night) if night else [],
        "is_old": night is not None and court.settings != night.settings,
    }


def _opinion(question: Question, court: Court, other: Alternative) -> SecondOpinion:
    if other.preset:
        text = f"The {PRESET_NAMES[other.preset]} preset rules the other way."
    else:
        text = " ".join(map(other.settings.sentence, other.changes))
    adopt = command_fields(ChangeSettings(write_changes(other.changes)))
    return SecondOpinion(text, adopt, pinned(question, court._replace(settings=other.settings), None).query)


def _who_drinks(court: Court, found: Answer, night: Night | None) -> str:
    if not court.settings.drinks or not (ruling := found.ruling) or not ruling.legal:
        return ""
    ids = {name: seat for seat, name in court.seats.items()}
    if ruling.verdict.social:
        marked = [night.name(p) for p in night.present if not drinks_left(night, p)] if night else []
        return "Everyone drinks." + f" A mark instead for {listed(marked)}." * bool(marked)
    if not ruling.trick.seats:
        return "Whoever is skipped drinks." * bool(ruling.verdict.skips)
    return " ".join(
        f"{name} {'takes a mark' if night and not drinks_left(night, ids[name]) else 'drinks'}."
        for name in ruling.penalised
    )


def _offers(question: Question, court: Court, found: Answer, night: Night) -> list[Offer]:
    """What the ruling causes, each ready to record in one tap."""
    offers: list[tuple[str, Command]] = []
    round_id, disputed, ruling = night.current.id, question.round or night.current.id, found.ruling
    ids = {name: seat for seat, name in court.seats.items()}

    def for_a_pass(*players: str) -> tuple[str, Command]:
        units = listed(f"{night.name(p)}’s {'drink' if drinks_left(night, p) else 'mark'}" for p in players)
        return f"Record {units}", Drink(round_id, "pass", players)

    if ruling and ruling.legal and night.settings.drinks:
        if ruling.verdict.social:
            offers.append(("Record the social", Drink(round_id, "social")))
        elif names := ruling.penalised:
            offers.append(for_a_pass(*(ids[name] for name in names)))
        elif ruling.verdict.skips and not ruling.trick.seats:
            offers += map(for_a_pass, night.live)
    if ruling and ruling.demoted and ruling.player:
        offers.append((f"Demote {ruling.player}", Demote(disputed, ids[ruling.player])))
    if found.swap and found.swap.fair is False and (cheat := giver_in(night, question)):
        if night.settings.cheat == "demote":
            offers.append((f"Demote {night.name(cheat)}", Demote(disputed, cheat)))
        else:
            penalty = "chugs" if drinks_left(night, cheat) else "takes a mark"
            offers.append((f"{night.name(cheat)} {penalty}", Drink(disputed, "chug", (cheat,))))
    return [Offer(label, command_fields(command)) for label, command in offers]


SCREENS = [Screen("referee", "Referee", lambda view: referee_context(view.args, view.night), "referee", live="still")]
