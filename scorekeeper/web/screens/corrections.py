"""Putting a round right: a finished one, a forgotten one, or the one in progress."""

from scorekeeper.night.reports.briefing import grounds_for_demotion

from .ordering import after_tap, draft_of
from .view import Context, Screen, View


def _round(view: View) -> Context:
    night = view.night
    if (index := night.index_of(view.args.get("id", ""))) is None:
        return {}  # It may have been undone while the page was open.
    finished = night.rounds[index]
    start = draft_of(finished.places, unknown=finished.shared, may_share=True)
    return {"number": index + 1, "round": finished, "draft": after_tap(start, view.args, night.players)}


def _forgotten(view: View) -> Context:
    night = view.night
    numbers = {each.id: number for number, each in enumerate(night.rounds, 1)} | {night.current.id: night.number}
    before = view.args.get("when") or view.args.get("before")
    start = draft_of(night.order, unknown=night.order, may_share=True)
    return {
        "numbers": numbers,
        "before": before if before in numbers else night.current.id,
        "draft": after_tap(start, view.args, night.players),
    }


def _this_round(view: View) -> Context:
    night = view.night
    draft = after_tap(draft_of(night.current.out), view.args, night.players)
    return {
        "grounds": grounds_for_demotion(night.settings),
        "draft": draft,
        "round": view.args.get("round", "") if draft.is_touched else night.current.id,
    }


SCREENS = [
    Screen("round", "Correction", _round, needs="player"),
    Screen("forgotten", "Forgotten round", _forgotten, needs="player"),
    Screen("this-round", "This round", _this_round, needs="player"),
]
