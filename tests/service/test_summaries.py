"""What is stored to spare reading old nights again gives what reading them would."""

import hashlib
from random import Random

import pytest
from sqlalchemy import update

from scorekeeper.crew.digest import Digest
from scorekeeper.crew.ratings import rate
from scorekeeper.service import crews as module
from scorekeeper.service import summaries
from scorekeeper.service.crews import Crews
from scorekeeper.service.files import read_file
from scorekeeper.service.nights import Nights
from scorekeeper.store.database import Unavailable
from scorekeeper.store.directory import Listing
from scorekeeper.store.models import SummaryRow
from scorekeeper.web.services import services_of
from tests.support.evening import random_evening
from tests.support.servers import REPOSITORY


def after_a_restart(app, crew):
    crews = Crews(Nights(services_of(app).database), keeps_summaries=True)
    loaded = crews.load(crew[3:])
    return loaded.roster.digests, crews.skills(loaded)


def from_the_logs(app, crew, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(module.summaries, "of", lambda *_: {})
        patch.setattr(module.summaries, "keep", lambda *_: None)
        return after_a_restart(app, crew)


@pytest.mark.parametrize("seed", range(10))
def test_a_digest_comes_back_as_it_was(seed):
    digest, night = Digest.of(random_evening(Random(seed)).ledger.night), Listing("n", "c", 1, "tap", 0)
    assert summaries.digest_in(summaries.of_digest(night, digest), night) == digest


def test_a_restart_reads_and_rates_no_old_night_until_one_changes(app, host, monkeypatch):
    first, round_id, ids = host.night, host.round, host.ids
    host.play("Ann Bob Cat Dan").play_again(new="Annie, Bob, Cat").play("Bob Annie Cat").tap("End")
    crew, annie = host.crew, host.ids["Annie"]
    expected = after_a_restart(app, crew)
    with monkeypatch.context() as patch:
        patch.setattr(module, "rate", None)
        patch.setattr(Crews, "_read_digest", None)
        assert after_a_restart(app, crew) == expected
    host.night = first
    for change in (
        lambda: host.tap("Reopen") and host.tap("StrikeRound", round=round_id, struck=1),
        lambda: host.post(f"{crew}/manage", do="merge", player=annie, same_as=ids["Ann"]),
    ):
        change()
        before, expected = expected, from_the_logs(app, crew, monkeypatch)
        assert after_a_restart(app, crew) == expected != before


def test_a_summary_that_is_damaged_or_cannot_be_stored_is_done_without(app, host, monkeypatch):
    host.play("Ann Bob Cat Dan").tap("End")
    crew, database = host.crew, services_of(app).database
    expected = after_a_restart(app, crew)
    with database.transaction() as connection:
        assert connection.execute(update(SummaryRow).values(body="[")).rowcount == 2

    def locked():
        raise Unavailable("locked")

    monkeypatch.setattr(database, "transaction", locked)
    assert after_a_restart(app, crew) == expected


def test_the_version_is_raised_when_a_summary_would_come_out_differently():
    """If this fails, raise `summaries.VERSION` and then put the new pair here."""
    [(_, ledger)] = read_file((REPOSITORY / "tests/fixtures/format-1/night.json").read_bytes()).nights
    digest = Digest.of(ledger.night)
    ratings = {player: skill.rating for player, skill in rate({}, digest.finishes).items()}
    summary = summaries.of_digest(Listing("n", "c", 1, "tap", 0), digest).body + str(ratings)
    assert (summaries.VERSION, hashlib.sha256(summary.encode()).hexdigest()[:8]) == (2, "118d8d25")
