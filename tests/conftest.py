import faulthandler
import os
import shutil
import sys
import time

import pytest
from flask import Flask
from hypothesis import settings

from scorekeeper.app import create_app, open_nights
from scorekeeper.config import Config
from scorekeeper.pocket.starting import RuleCompiledOnUse
from scorekeeper.web.services import services_of
from scorekeeper.web.templating import keep_compiled
from tests.support.forking import ForkedServer
from tests.support.phone import Phone
from tests.support.servers import find_postgres, postgres_cluster

pytest_plugins = ["tests.support.workers"]

# Seeded and quick. To fuzz, set FUZZ_EXAMPLES to a large number.
examples = int(os.environ.get("FUZZ_EXAMPLES", 0))
settings.register_profile("tests", derandomize=not examples, max_examples=examples or 60, deadline=None, database=None)
settings.load_profile("tests")


# A test that hangs ends the run with its stack. pytest's own limit is lifted once a test fails, so it misses a hang in
# the teardown after that. The long runs have no limit.
HANG_SECONDS = None if examples or os.environ.get("FAULT_RUN") else 600
TERMINAL = pytest.StashKey[int]()


def pytest_configure(config):
    config.stash[TERMINAL] = os.dup(sys.stderr.fileno())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    if HANG_SECONDS:
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=item.config.stash[TERMINAL])
    return (yield)


pytest_runtest_teardown = pytest_runtest_setup


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome, report.longrepr = "failed", f"Skipped, which CI does not allow: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    with open_nights(Config(data_dir=str(tmp_path_factory.mktemp("empty")))) as nights:
        return nights.database.file


@pytest.fixture
def make_app(tmp_path, empty_database, monkeypatch):
    """Migrating, and compiling every route, would take longer than most tests. A `Server` does both."""
    monkeypatch.setattr(Flask, "url_rule_class", RuleCompiledOnUse)
    apps = []

    def make(data_dir=None, **options):
        if data_dir is None:
            (data_dir := tmp_path / f"data{len(apps)}").mkdir()
            shutil.copy(empty_database, data_dir)
        apps.append(create_app(Config(data_dir=str(data_dir), **options)))
        keep_compiled(apps[-1])
        return apps[-1]

    yield make
    for app in apps:
        services_of(app).database.close()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def host(app):
    """The phone that started an 87C night for Ann, Bob, Cat and Dan."""
    return Phone(app).start()


@pytest.fixture
def wait(monkeypatch):
    """Puts the clock forward by so many hours."""

    def wait(hours):
        clock = time.time_ns
        monkeypatch.setattr(time, "time_ns", lambda: clock() + int(hours * 3600 * 10**9))

    return wait


@pytest.fixture
def server(tmp_path):
    with ForkedServer(tmp_path) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture(scope="session")
def new_postgres():
    if not (tools := find_postgres()):
        pytest.skip("PostgreSQL is missing. On Debian or Ubuntu: sudo apt-get install postgresql")
    with postgres_cluster(tools) as new_database:
        yield new_database


@pytest.fixture
def nginx():
    return shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(
        "nginx is missing. On Debian or Ubuntu: sudo apt-get install nginx-light"
    )


@pytest.fixture
def caddy():
    return shutil.which("caddy") or pytest.skip("Caddy is missing. On Debian or Ubuntu: sudo apt-get install caddy")
