"""Pyodide through npm and the wheels through pip, so that this machine's own registries are used. All are pinned."""

import base64
import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from scorekeeper.rules import BadInput

PYODIDE_VERSION = "314.0.8"
PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
WHEELS = Path(__file__).with_name("wheels.txt")
_FOR_PYODIDE = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64")


def cache_folder() -> Path:
    return user_cache_path("scorekeeper", appauthor=False, ensure_exists=True)


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise BadInput(f"Building needs Node 18 or newer with npm, and {name} is missing. On Debian: sudo apt install npm")


def run(purpose: str, command: Sequence[str | Path], folder: Path) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode:
        last_lines = [line[:200] for line in result.stderr.strip().splitlines()[-8:]]
        raise BadInput("\n  ".join([f"Could not {purpose}.", *last_lines]))


def pyodide(cache: Path) -> Path:
    """npm's archive of it."""
    archive = cache / f"pyodide-{PYODIDE_VERSION}.tgz"
    if not _is_pyodide(archive):
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            command = [program("npm"), "pack", "--ignore-scripts", "--loglevel=error", f"pyodide@{PYODIDE_VERSION}"]
            run("fetch Pyodide with npm", command, Path(scratch))
            if not _is_pyodide(fetched := Path(scratch, archive.name)):
                raise BadInput(f"What npm gave as Pyodide {PYODIDE_VERSION} does not have the pinned hash.")
            fetched.replace(archive)
    return archive


def _is_pyodide(archive: Path) -> bool:
    return archive.exists() and hashlib.sha512(archive.read_bytes()).digest() == base64.b64decode(PYODIDE_SHA512)


def wheels(cache: Path) -> list[Path]:
    pinned = re.findall(r"--hash=sha256:(\w+)", WHEELS.read_text(encoding="utf-8"))
    if not _by_hash(cache).keys() >= set(pinned):
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            strictly = ("--require-hashes", "--no-deps", "--only-binary=:all:")
            command = [sys.executable, "-m", "pip", "download", *strictly, *_FOR_PYODIDE, f"--requirement={WHEELS}"]
            run("fetch the wheels with pip", command, Path(scratch))
            for wheel in Path(scratch).glob("*.whl"):
                wheel.replace(cache / wheel.name)
    found = _by_hash(cache)
    return [found[digest] for digest in pinned]


def _by_hash(cache: Path) -> dict[str, Path]:
    return {hashlib.sha256(wheel.read_bytes()).hexdigest(): wheel for wheel in cache.glob("*.whl")}
