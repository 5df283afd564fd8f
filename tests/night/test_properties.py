"""What must hold over any night, with newcomers, leavers, corrections and undos."""

from fractions import Fraction
from itertools import groupby

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.night import commands as c
from scorekeeper.night.events import Drank, Entry, Left, MayEndRound, Redone, Undone
from scorekeeper.night.ledger import replay, undone_in
from scorekeeper.night.reports.briefing import brief
from scorekeeper.night.reports.history import tell
from scorekeeper.night.reports.recap import awards
from scorekeeper.night.reports.standings import head_to_head, standings
from scorekeeper.night.tally import Column
from scorekeeper.night.validation import validated
from scorekeeper.rules import BadInput
from tests.support.evening import Evening, random_command, random_evening

RANDOM = st.randoms(use_true_random=True)


@given(RANDOM)
def test_each_finished_round_places_each_of_its_players_once(random):
    previous = {}

    def check(evening):
        night, event = evening.night, evening.log[-1].event
        order = night.order
        assert sorted(night.seats) == sorted(set(order)) == sorted(order)
        assert set(night.present) == {p for p in order if p in night.present} | set(night.lineup.waiting)
        assert night.current.begun or set(order) <= {*night.present, *night.current.demoted}
        assert not (night.is_short_handed and set(night.lineup.waiting) - set(order))
        # A new pecking order can make someone fall in the middle of a round, and then the one left needs a tap.
        assert night.is_short_handed or (len(night.live) + len(night.fallen) > 1 and night.live)
        assert night.is_short_handed or len(brief(night).seats) == len(order)
        assert all(len(set(played.places)) == len(played.places) >= 3 for played in night.rounds)
        if len(evening.log) == previous.get("seq", 0) + 1 and isinstance(event, MayEndRound) and event.result:
            dropped_out = {event.player} if isinstance(event, Left) and event.before_round else set()
            assert set(night.rounds[-1].places) == set(previous["order"]) - dropped_out
        previous.update(seq=len(evening.log), order=order)

    random_evening(random, each_step=check)


@given(RANDOM)
def test_undo_restores_the_earlier_state_and_can_itself_be_taken_back(random):
    evening = random_evening(random, 60)
    for _ in range(30):
        before = evening.night
        try:
            seq = evening.do(random_command(evening, random))
        except BadInput:
            assert evening.night is before
            continue
        after = evening.night
        if isinstance(seq, int) and not isinstance(evening.log[-1].event, Undone | Redone) and not before.ended:
            undo = evening.do(c.Undo(seq))
            assert evening.night == before
            evening.do(c.Redo(undo))
            assert evening.night == after


@given(RANDOM)
def test_replaying_the_stored_log_equals_the_live_state(random):
    evening = random_evening(random)
    stored = msgspec.json.decode(msgspec.json.encode(evening.log), type=list[Entry])
    assert replay(stored, undone_in(stored)) == validated(stored, stored) == evening.ledger
    assert all(tell(evening.ledger, entry) for entry in stored)


def runs(flags):
    """The run of trues at the end, and the longest."""
    lengths = [len(list(group)) * flag for flag, group in groupby(flags)] or [0]
    return lengths[-1], max(lengths)


def mean_over_places(played, player, figure):
    places = [played.places.index(each) for each in (played.shared if player in played.shared else [player])]
    return Fraction(sum(figure(played, at) for at in places)) / len(places)


def points_at(played, at):
    scheme = played.settings.written()["points"]
    return len(played.places) - 1 - at if scheme == "places" else int(dict(enumerate(scheme.split("-"))).get(at, 0))


def share_beaten_at(played, at):
    return Fraction(len(played.places) - 1 - at, len(played.places) - 1)


@given(RANDOM)
def test_the_standings_match_an_independent_calculation(random):
    evening = random_evening(random, 200)
    night = evening.night
    rounds = [played for played in night.rounds if not played.struck]
    rows = standings(night)
    assert {row.player for row in rows} >= {player for played in rounds for player in played.places}
    for row in rows:
        mine = [played for played in rounds if row.player in played.places]
        firsts, lasts = ([played.places[end] == row.player for played in rounds] for end in (0, -1))
        assert row.points == sum(mean_over_places(played, row.player, points_at) for played in mine)
        assert (row.rounds, row.presidencies, row.last_places) == (len(mine), sum(firsts), sum(lasts))
        assert (row.streak, row.longest_streak, row.last_streak, row.longest_last_streak) == runs(firsts) + runs(lasts)
        assert row.position == 1 + sum(other.points > row.points for other in rows)
        if mine:
            beaten = [mean_over_places(played, row.player, share_beaten_at) for played in mine]
            assert row.average == pytest.approx(sum(beaten) / len(mine))
        for other, record in head_to_head([played.finish.positions for played in rounds], row.player).items():
            met = [played for played in mine if other in played.places and not {row.player, other} <= {*played.shared}]
            ahead = [played.places.index(row.player) < played.places.index(other) for played in met]
            assert record == [ahead.count(True), ahead.count(False)]
        penalties = [e.event for e in evening.log if isinstance(e.event, Drank) and e.seq not in evening.ledger.undone]
        drinks = [
            s.drinks
            for p in penalties
            for s in p.shares
            if s.player == row.player and p.cause not in ("chug", "waterfall")
        ]
        by_round = [
            played.tally.get(Column("drinks"), {}).get(row.player, 0) for played in (*night.rounds, night.current)
        ]
        assert night.count("drinks", row.player) == sum(drinks) == sum(by_round)


def test_awards_are_given_only_where_earned():
    night = Evening().play("ABCD").night
    assert awards(night, standings(night)) == []
    night = Evening().play("ABCD", "ABCD", "DBCA").night
    assert [(award.title, award.players) for award in awards(night, standings(night))] == [
        ("Longest reign", ["A"]),
        ("Rags to riches", ["D"]),
        ("Hardest fall", ["A"]),
        ("Suits the hat", ["D"]),
    ]
