"""The pocket site for tests and the benchmark: building it, a file host, and a browser that can be killed."""

import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from playwright.sync_api import BrowserContext, Playwright

from .servers import BROWSER_FLAGS, SCOREKEEPER, find_chromium


def build(folder: Path) -> str:
    """Returns what the command printed."""
    result = subprocess.run([*SCOREKEEPER, "pocket", str(folder)], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@contextmanager
def file_host(folder: Path, port: int) -> Iterator[list[str]]:
    """Yields the paths that it has been asked for. Browsers treat loopback as they do HTTPS."""
    asked: list[str] = []

    class Files(SimpleHTTPRequestHandler):
        def log_request(self, *_: object) -> None:
            asked.append(self.path)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield asked
        finally:
            server.shutdown()


def open_browser(
    playwright: Playwright, profile: Path, program: str | None = None, flags: Sequence[str] = BROWSER_FLAGS
) -> BrowserContext:
    """Its storage is on the disk, and outlives it."""
    return playwright.chromium.launch_persistent_context(
        profile, executable_path=program or find_chromium(), args=flags, viewport={"width": 375, "height": 550}
    )


def kill_browser(profile: Path) -> None:
    """The one that this process opened on that profile."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if f"--user-data-dir={profile}" in child.cmdline():
                found.append(child)
    assert found, "That browser is not running."
    kill_with_children(found)


def kill_with_children(processes: Sequence[psutil.Process]) -> None:
    """They get no chance to write anything."""
    doomed = set(processes)
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            doomed.update(process.children(recursive=True))
    for process in doomed:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(doomed, timeout=2)
