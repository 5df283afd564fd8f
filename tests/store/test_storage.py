"""Migrations, what earlier versions stored, and a database that will not take a write."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event

from scorekeeper.config import ROOT, CannotStart
from scorekeeper.store import access, changes, directory
from scorekeeper.store.migrate import migrate
from scorekeeper.store.models import Base
from scorekeeper.web.services import services_of
from tests.support.phone import Phone

KEPT = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*"))


def test_the_migrations_build_the_schema_that_the_models_describe(app):
    with services_of(app).database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL


@pytest.mark.parametrize("kept", KEPT, ids=lambda folder: folder.name)
@pytest.mark.parametrize("source", ["database", "export"])
def test_what_an_earlier_version_stored_opens_whole(make_app, tmp_path, kept, source):
    if source == "database":
        shutil.copy(kept / "scorekeeper.db", tmp_path)
        database = services_of(app := make_app(data_dir=str(tmp_path))).database
        phone = Phone(app).join(f"/join/{access.codes(database, directory.all_nights(database)[0].id)['player']}")
    else:
        (phone := Phone(make_app())).upload((kept / "night.json").read_bytes())
    assert phone.rows() == json.loads((kept / "standings.json").read_text())
    assert json.loads(phone.export())["entries"] == json.loads((kept / "night.json").read_bytes())["entries"]


def with_another_migration(tmp_path, body):
    scripts = shutil.copytree(ROOT / "migrations", tmp_path / "migrations")
    head = max((scripts / "versions").glob("*.py")).name[:4]
    header = f'import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = "9000", "{head}"\n'
    (scripts / "versions" / "9000_next.py").write_text(f"{header}def upgrade():\n    {body}\n")
    return scripts


def test_a_batch_migration_keeps_every_entry_and_a_backup_is_made_first(app, host, tmp_path):
    before, database = host.play("Ann Bob Cat Dan").export(), services_of(app).database
    body = 'with op.batch_alter_table("night", recreate="always") as batch: batch.add_column(sa.Column("x", sa.Text))'
    migrate(database, with_another_migration(tmp_path, body))
    assert host.export() == before
    assert len(list(database.file.parent.glob("*.before-upgrade-*"))) == 1
    with pytest.raises(CannotStart, match="newer Scorekeeper"):
        migrate(database)


def test_a_migration_that_breaks_references_is_rolled_back(app, host, tmp_path):
    with pytest.raises(CannotStart, match="not applied"):
        migrate(services_of(app).database, with_another_migration(tmp_path, 'op.execute("DELETE FROM night")'))
    assert "Round 1" in host.text()
    assert not list(services_of(app).database.file.parent.glob("*.before-upgrade-*"))


def test_a_deleted_night_goes_from_the_copies_made_before_upgrades_and_other_nights_stay(app, host, tmp_path):
    database, leaving = services_of(app).database, Phone(app).start("Zebedee, Yolanda, Xavier")
    traces = ["Zebedee", leaving.link()[-8:], leaving.night[3:], leaving.crew[3:]]
    migrate(database, with_another_migration(tmp_path, "pass"))
    (copy,) = database.file.parent.glob("*.before-upgrade-*")
    shutil.copy(copy, f"{copy}.killed.partial")
    assert leaving.post(f"{leaving.night}/delete").status_code == 303
    with closing(sqlite3.connect(copy)) as kept:
        assert kept.execute("SELECT night_id FROM entry").fetchall() == [(host.night[3:],)]
        assert kept.execute("PRAGMA foreign_key_check").fetchall() == []
    # Another process reads them, since closing a database's file in this one would drop SQLite's locks on it.
    on_disk = subprocess.run(["cat", *database.file.parent.iterdir()], capture_output=True, check=True).stdout
    assert [trace for trace in traces if trace.encode() in on_disk] == []


def test_a_locked_database_says_not_saved_and_takes_the_resend(app, host):
    with closing(sqlite3.connect(services_of(app).database.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert host.tap("Drink", cause="social", tap="kept")["say"].startswith("Not saved")
        response = host.press("/players", "Add", names="Eve")
        assert (response.status_code, "Not saved" in response.text, 'value="Eve"' in response.text) == (503, True, True)
    assert host.tap("Drink", cause="social", tap="kept")["stored"] == 2


def test_a_full_disk_says_not_saved_and_shows_nothing_that_was_not_stored(app, host):
    engine = services_of(app).database.engine
    engine.dispose()
    event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA max_page_count=1"))
    replies = [host.tap("Drink", cause="social") for _ in range(30)]
    assert replies[-1]["say"].startswith("Not saved")
    assert host.rows()[0][-1] == str(sum(reply["status"] == "saved" for reply in replies))


def test_listening_for_other_processes_ends_when_the_database_closes(app):
    database = services_of(app).database
    changes.nudge_server(database)
    assert next(heard := changes.listen(database)) is None
    database.close()
    changes.nudge_server(database)
    assert next(heard, "over") == "over"
