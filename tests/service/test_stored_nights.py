"""A stored night stands on its own, and one that is damaged or set back harms nothing else."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from scorekeeper.night import take
from scorekeeper.night.baseline import BASELINE
from scorekeeper.rules import Settings
from scorekeeper.web.services import services_of
from tests.support.phone import Phone
from tests.support.servers import REPOSITORY

FIXTURES = sorted((REPOSITORY / "tests/fixtures").glob("format-*"))
# Another process, since defaults are read when modules load.
READ_THEM = """
import json, sys
from pathlib import Path
from scorekeeper.rules import BadInput, points, settings
from scorekeeper.rules.catalogue import CATALOGUE, Values

def refuse(*_):
    raise BadInput("A refusal that was added later.")

if sys.argv[1] == "altered":
    def altered(old):
        written = old.written()
        others = {key: [value for value in CATALOGUE[key].sentences if value != written[key]] for key in written}
        return old.overwritten({key: values[-1] for key, values in others.items() if values})
    settings.PRESETS.update({name: altered(preset) for name, preset in settings.PRESETS.items()})
    Values.__new__.__defaults__ = tuple(altered(settings.Settings()))
    assert settings.Settings().points != "2-1-0"
    settings._changed = refuse
    points.points_by_place = refuse
    from scorekeeper.night import check, decide
    check._CHECKS.update(dict.fromkeys(check._CHECKS, refuse))
    decide._DECIDERS.update(dict.fromkeys(decide._DECIDERS, refuse))

from scorekeeper.night.reports.history import tell
from scorekeeper.night.reports.standings import standings
from scorekeeper.service.files import read_file

for folder in sys.argv[2:]:
    [(log, ledger)] = read_file(Path(folder, "night.json").read_bytes()).nights
    print(ledger.night, standings(ledger.night), [tell(ledger, entry) for entry in log])
"""


def test_the_fixtures_read_the_same_with_every_preset_and_default_altered_and_every_tap_refused():
    def read(how):
        command = [sys.executable, "-X", "utf8", "-c", READ_THEM, how, *FIXTURES]
        return subprocess.run(command, stdout=subprocess.PIPE, check=True, cwd=REPOSITORY).stdout

    assert read("altered") == read("as shipped") != b""


def test_the_baseline_has_every_setting():
    assert set(BASELINE) == set(Settings().written())


def test_a_stored_ruling_follows_a_renamed_player(host):
    host.tap("ShowRuling", question="ask=turn&turns=8&turns=8")
    host.tap("Rename", player=host.ids["Cat"], name="Kit")
    assert "Kit is skipped" in host.text("/history")
    assert b"is skipped" not in host.export()


def database(app):
    return closing(sqlite3.connect(services_of(app).database.file, isolation_level=None))


@pytest.mark.parametrize("damage", ["DELETE FROM entry WHERE seq = 3", "UPDATE entry SET body = '{}' WHERE seq = 3"])
def test_a_damaged_night_harms_no_other_page_and_can_be_exported_replaced_and_deleted(make_app, tmp_path, damage):
    host = Phone(app := make_app(data_dir=str(tmp_path))).start().play("Ann Bob Cat Dan")
    night, crew, whole = host.night, host.crew, host.export()
    with database(app) as connection:
        connection.execute(damage)
    services_of(app).nights.ledgers.forget_all()
    assert "damaged" in host.get(night).text
    assert [host.get(path).status_code for path in ("/", crew, f"{crew}/manage", f"{crew}/again")] == [200] * 4
    assert len(json.loads(host.export())["entries"]) >= 3
    assert host.upload(whole).location.endswith("new")
    assert host.post(f"{night}/delete").status_code == 303
    assert host.get(night).status_code == 404


@pytest.mark.parametrize("by_another_server", [False, True])
def test_a_log_set_back_under_a_running_server_is_followed_and_left_with_no_gap(app, host, by_another_server):
    host.play("Ann Bob Cat Dan", "Bob Ann Cat Dan")
    with database(app) as connection:
        if by_another_server:  # It has since written as many entries as were lost.
            connection.execute("UPDATE entry SET tap = 'other', body = replace(body, tap, 'other') WHERE seq = 7")
            connection.execute(
                """UPDATE entry SET body = json_set(body, '$.event', json('{"type":"Ended"}')) WHERE seq = 7"""
            )
        else:
            connection.execute("DELETE FROM entry WHERE seq > 4")
    assert host.tap("Reopen" if by_another_server else "End")["status"] == "saved"
    seqs = [entry["seq"] for entry in json.loads(host.export())["entries"]]
    assert seqs == list(range(1, 9 if by_another_server else 6))
    assert host.rows()[0][1:3] == ["Ann", "3"]


def test_a_night_cannot_grow_past_what_an_import_takes(app, monkeypatch):
    host = Phone(app).start(", ".join(f"李明{number}" for number in range(30)))
    monkeypatch.setattr(take, "MAX_NIGHT_BYTES", 9_000)
    monkeypatch.setattr(take, "MAX_FILE_BYTES", 10_500)
    replies = [host.tap("Drink", cause="social") for _ in range(12)]
    assert "End it and start the next" in replies[-1]["say"]
    while host.tap("End")["status"] == host.tap("Reopen")["status"] == "saved":
        pass
    assert len(host.export()) <= 10_500


def test_an_export_is_ascii_and_keeps_every_name(app):
    host = Phone(app).start("Zoë, 李明, 🎉")
    assert host.export().isascii()
    assert [person["name"] for person in json.loads(host.export())["entries"][0]["event"]["people"]] == [*host.ids]
