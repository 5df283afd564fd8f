"""Real servers for tests and the benchmark: the installed command, and PostgreSQL, both on loopback."""

import glob
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

SECRET = "a-key-for-tests-that-is-long-enough"
BROWSER_FLAGS = [
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP other.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def find_postgres():
    found = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None)
    return found and Path(found).parent


def wait_for_port(port, process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"nothing came up on port {port}")


class Server:
    """`scorekeeper serve` as a process of its own."""

    def __init__(self, folder, *options, command=(sys.executable, "-m", "scorekeeper", "serve")):
        self.folder, self.port = Path(folder), free_port()
        self.command = [*command, "--host", "127.0.0.1", "--port", str(self.port), *options]
        self.url = f"http://table.test:{self.port}"  # Not localhost, which browsers treat as secure.
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / f"output-{self.port}.txt"
        self.environment = os.environ | {"SCOREKEEPER_DATA_DIR": str(self.folder / "data")}
        if "--database-url" in options:
            self.environment["SCOREKEEPER_SECRET_KEY"] = SECRET

    def launch(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, env=self.environment, cwd=self.folder)
        return self

    def ready(self):
        deadline = time.monotonic() + 60
        while "Stop with" not in self.output:
            assert self.process.poll() is None and time.monotonic() < deadline, self.output
            time.sleep(0.02)
        return self

    def start(self):
        return self.launch().ready()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *words):
        """Another command on the same data."""
        command = [sys.executable, "-m", "scorekeeper", *words]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=120)

    @property
    def output(self):
        return self.log.read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


@contextmanager
def postgres_cluster():
    """Yields a function that makes an empty database and returns its URL."""
    import psycopg

    tools, port = find_postgres(), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL will not run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*words):
            subprocess.run([tools / words[0], *words[1:]], user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync")
        run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", f"-h 127.0.0.1 -p {port} -k ''", "start")

        def new_database():
            name = f"db{time.time_ns()}"
            with psycopg.connect(f"postgresql://test@127.0.0.1:{port}/postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"postgresql://test@127.0.0.1:{port}/{name}"

        try:
            yield new_database
        finally:
            run("pg_ctl", "-D", "data", "-m", "immediate", "stop")
