"""Export, import and the spreadsheet."""

import csv
import io
import json
import unicodedata

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import BadInput
from scorekeeper.service.crews import Crews
from scorekeeper.service.files import export_night
from scorekeeper.service.nights import new_id
from scorekeeper.service.transfer import import_file
from scorekeeper.store import access, directory
from scorekeeper.web.screens import SCREENS
from scorekeeper.web.services import services_of
from tests.support.evening import random_evening
from tests.support.examples import THROUGH_THE_APP
from tests.support.phone import Phone

RANDOM = st.randoms(use_true_random=True)


def opened(app, night):
    return Phone(app).join(f"/join/{access.codes(services_of(app).database, night)['player']}")


@pytest.fixture
def two_apps(make_app):
    return make_app(), make_app()


@THROUGH_THE_APP
@given(RANDOM)
def test_export_then_import_gives_identical_standings_and_history(two_apps, random):
    evening, (here, there) = random_evening(random), (services_of(app).nights for app in two_apps)
    here.create(night := new_id(), evening.log, evening.ledger, None)
    exported = export_night(here, night, evening.ledger.seq)
    copy = import_file(Crews(there), exported, None, []).night
    assert export_night(there, copy, evening.ledger.seq) == exported
    assert there.ledgers.latest(copy) == evening.ledger
    ours, theirs = opened(two_apps[0], night), opened(two_apps[1], copy)
    assert (ours.rows(), ours.history()) == (theirs.rows(), theirs.history())


def test_the_file_holds_no_codes_and_lands_in_a_new_crew_for_anyone_else(app, host):
    exported = host.play("Ann Bob Cat Dan").export()
    assert not any(link[-8:].encode() in exported for link in (host.link(), host.link("Watch link")))
    guest = Phone(app).join(host.link())
    guest.upload(exported)
    assert guest.night != host.night and guest.crew != host.crew and guest.rows() == host.rows()


def test_for_its_host_the_same_or_older_changes_nothing_longer_extends_and_diverged_is_refused(make_app, host):
    older = host.export()
    middle, elsewhere = host.play("Ann Bob Cat Dan").export(), Phone(make_app())
    longer = host.play("Bob Ann Cat Dan").export()
    outcomes = [elsewhere.upload(file).location for file in (middle, middle, older, longer)]
    assert [outcome.partition("=")[2] for outcome in outcomes] == ["new", "unchanged", "unchanged", "extended"]
    assert len({outcome.partition("?")[0] for outcome in outcomes}) == 1
    assert elsewhere.history() == host.history()
    elsewhere.tap("Drink", cause="social")
    assert "diverged from entry 8" in elsewhere.upload(host.play("Cat Ann Bob Dan").export()).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_is_the_same_night(app, encoding):
    host = Phone(app).start("Zoë, 李明, Bob").play("Zoë 李明 Bob")
    text = json.dumps(json.loads(host.export()), indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert host.upload(unicodedata.normalize("NFD", text).encode(encoding)).location.endswith("unchanged")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file[:-20], "damaged"),
        (lambda file: b"", "damaged"),
        (lambda file: "Round,Player,Place".encode("utf-8-sig"), "Download JSON instead"),
        (lambda file: b"SQLite format 3\0\xfb", "That is a backup"),
        (lambda file: b"[" * 100_000, "damaged"),
        (lambda file: b'{"a": 1}', "not a night exported"),
        (lambda file: file.replace(b'"version":2', b'"version":3'), "newer Scorekeeper"),
        (lambda file: file.replace(b'"place":2', b'"place":3'), "Entry 3 does not fit"),
        (lambda file: file.replace(b'"seq":3', b'"seq":9'), "Entry 3 is missing"),
        (lambda file: file.replace(b'"Bob"', b'"ann"'), "same name"),
        (lambda file: file.replace(b'"WentOut"', b'"Flew"'), "Entry 2 is damaged"),
        (lambda file: file.replace(b'"actions":[4]', b'"actions":[1]'), "could not have"),
        (lambda file: file.replace(b'{"skip":"none"}', b'{"skip":"nune"}'), "Entry 6 has a house rule"),
        (lambda file: file.replace(b'"shares":[{"player":"', b'"shares":[{"player":"x'), "never joined"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_nothing_is_stored(make_app, host, damage, cause):
    host.play("Ann Bob Cat Dan").tap("Undo", action=4)
    host.tap("Undo", action=host.tap("ChangeSettings", changes="skip=none")["stored"])
    host.tap("Drink", cause="social")
    response = Phone(elsewhere := make_app()).upload(damage(host.export()))
    assert (response.status_code, cause in response.text) == (422, True)
    assert directory.all_nights(services_of(elsewhere).database) == []


def mutate(value, random, pool):
    """Replace or remove one thing anywhere inside a JSON value."""
    key = random.choice([*value] if isinstance(value, dict) else range(len(value)))
    pool.append(value[key])
    if isinstance(value[key], dict | list) and value[key] and random.random() < 0.9:
        mutate(value[key], random, pool)
    elif random.random() < 0.2:
        del value[key]
    else:
        value[key] = json.loads(json.dumps(random.choice([*pool, None, -1, 0, 2, 2**70, "", "A", "B", "\x00", [], {}])))


@THROUGH_THE_APP
@given(RANDOM)
def test_a_tampered_file_is_refused_or_opens_on_every_screen(app, random):
    log, nights = msgspec.json.encode(random_evening(random, 40).log), services_of(app).nights
    for _ in range(10):
        mutate(entries := json.loads(log), random, [])
        try:
            file = json.dumps({"format": "scorekeeper-night", "version": 2, "entries": entries}).encode()
            night = import_file(Crews(nights), file, None, []).night
        except BadInput:
            continue
        phone = opened(app, night)
        for path in [*(screen.path() for screen in SCREENS.values()), "/night.csv"]:
            assert phone.get(phone.night + path).status_code in (200, 403, 404), path
        assert phone.tap("Undo", action=random.randint(1, len(entries)))["status"]


def test_the_spreadsheet_keeps_accents_and_formulas_stay_text(app):
    host = Phone(app).start('Zoë, =1+1, "@Bob"', shown="Zoë|=1+1|@Bob").play("=1+1 Zoë @Bob")
    host.tap("Drink", players=host.ids["Zoë"])
    data = host.get(f"{host.night}/night.csv").data
    assert data.startswith(b"\xef\xbb\xbf")
    assert [",".join(row) for row in csv.reader(io.StringIO(data.decode("utf-8-sig")))] == [
        "Round,Player,Place,Title,Points,Status,Drinks,Marks,Chugs,Waterfalls",
        "1,'=1+1,1,President,2,scored,0,0,0,0",
        "1,Zoë,2,Vice President,1,scored,0,0,0,0",
        "1,'@Bob,3,Asshole,0,scored,0,0,0,0",
        "2,Zoë,,,,unfinished,1,0,0,0",
    ]
