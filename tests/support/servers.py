"""Real servers for tests and the benchmark, all on loopback: the `scorekeeper` command, and PostgreSQL."""

import glob
import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import psycopg

REPOSITORY = Path(__file__).parents[2]
SECRET = "a-key-for-tests-that-is-long-enough"
SCOREKEEPER = (sys.executable, "-m", "scorekeeper")
SERVE = (*SCOREKEEPER, "serve")
BROWSER_FLAGS = [
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP other.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
]
_PORTS, _PORTS_HELD = range(20_000, 32_000), 50
_twins: list[socket.socket] = []


def free_port() -> int:
    """A port that nothing else takes before a server binds it, or while that server restarts.

    The system hands out only higher ports. Other test processes pass it over because its UDP twin is held.
    """
    while True:
        port, twin = random.SystemRandom().choice(_PORTS), socket.socket(type=socket.SOCK_DGRAM)
        try:
            twin.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            twin.close()
            continue
        _twins.append(twin)
        if len(_twins) > _PORTS_HELD:
            _twins.pop(0).close()
        return port


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
    return next(filter(None, map(shutil.which, names)), None)


def find_postgres() -> Path | None:
    found = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


def wait_until(condition: Callable[[], object], seconds: float = 60) -> None:
    began = time.monotonic()
    while not condition():
        if (waited := time.monotonic() - began) > seconds:
            raise TimeoutError(f"still not so after {seconds} s")
        time.sleep(min(0.01 + waited / 10, 0.2))  # Asking a browser or a process is not free.


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def one_line(result: subprocess.CompletedProcess[str]) -> str:
    """What a command said when it could not do its job."""
    assert result.returncode == 2 and result.stderr.count("\n") == 1, result.stderr
    return result.stderr


class Server:
    """`scorekeeper serve` as a process of its own."""

    def __init__(self, folder: Path | str, *options: str, command: Sequence[str] = SERVE) -> None:
        self.folder, self.port = Path(folder), free_port()
        self.command = [*command, "--host", "127.0.0.1", "--port", str(self.port), *options]
        self.url = f"http://table.test:{self.port}"  # Not localhost, which browsers treat as secure.
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / f"output-{self.port}.txt"
        self.environment = os.environ | {"SCOREKEEPER_DATA_DIR": str(self.folder / "data")}
        if "--database-url" in options:
            self.environment["SCOREKEEPER_SECRET_KEY"] = SECRET

    def launch(self) -> Self:
        with self.log.open("w") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, env=self.environment, cwd=self.folder)
        return self

    def ready(self) -> Self:
        wait_until(lambda: "Stop with" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        return self

    def start(self) -> Self:
        return self.launch().ready()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def run(self, *words: str) -> subprocess.CompletedProcess[str]:
        """Another command on the same data."""
        command = [*SCOREKEEPER, *words]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=120)

    @property
    def output(self) -> str:
        return self.log.read_text()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()


@contextmanager
def gunicorn(environment: Mapping[str, str], workers: int) -> Iterator[int]:
    """Yields its port, and stops it as a service manager would."""
    port = free_port()
    options = ["-k", "gevent", "-w", str(workers), "-b", f"127.0.0.1:{port}", "--graceful-timeout", "2"]
    command = [sys.executable, "-m", "gunicorn", *options, "--no-control-socket", "wsgi:app"]
    with subprocess.Popen(command, cwd=REPOSITORY, env=environment) as process:
        try:
            wait_until(lambda: is_listening(port) or process.poll() is not None)
            yield port
        finally:
            process.terminate()


@contextmanager
def postgres_cluster(tools: Path, fsync: bool = False) -> Iterator[Callable[..., str]]:
    """Yields a function that makes an empty database and returns its URL. Any user but `test` needs a password."""
    port = free_port()
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL will not run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(tool: str, *words: str) -> None:
            subprocess.run([tools / tool, *words], user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        def new_database(encoding: str = "UTF8") -> str:
            name = f"db{time.time_ns()}"
            with psycopg.connect(f"postgresql://test@127.0.0.1:{port}/postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}'")
            return f"postgresql://test@127.0.0.1:{port}/{name}"

        run("initdb", "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--locale", "C", "--no-sync")
        rules = "host all test 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
        Path(folder, "data/pg_hba.conf").write_text(rules)
        run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", f"-h 127.0.0.1 -p {port} -k '' -c fsync={fsync}", "start")
        try:
            yield new_database
        finally:
            run("pg_ctl", "-D", "data", "-m", "immediate", "stop")
