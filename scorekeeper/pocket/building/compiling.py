"""Laying out what Pyodide is to compile, and having it do so."""

import hashlib
import shutil
import tarfile
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from scorekeeper.config import ROOT

from .fetching import program, run

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1]
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
ARCHIVES = ("python_stdlib.zip", "libraries.zip", "app.zip")
_LIBRARIES = ("sources.zip", "bytecode.zip")


def unpack_pyodide(archive: Path, folder: Path) -> None:
    folder.mkdir()
    with tarfile.open(archive) as package:
        for name in (*RUNTIME, "python_stdlib.zip"):
            content = package.extractfile(f"package/{name}")
            assert content, f"{name} is not a file."
            (folder / name).write_bytes(content.read())


def compile_libraries(work: Path, pyodide: Path, wheels: Sequence[Path], cache: Path) -> None:
    """This takes most of a build's time and seldom changes, so the result is kept."""
    inputs = b"".join(path.read_bytes() for path in (pyodide, *wheels, _HERE / "steps.py", _HERE / "in_pyodide.mjs"))
    kept = cache / f"compiled-{hashlib.sha256(inputs).hexdigest()[:16]}.zip"
    try:
        with ZipFile(kept) as archive:
            archive.extractall(work, _LIBRARIES)  # It checks each one's CRC.
        return
    except (FileNotFoundError, BadZipFile):
        (work / "wheels").mkdir()
    for wheel in wheels:
        shutil.copy(wheel, work / "wheels")
    _step("compile_libraries", work)
    with ZipFile(work / kept.name, "w") as archive:
        for name in _LIBRARIES:
            archive.write(work / name, name)
    (work / kept.name).replace(kept)


def compile_app(work: Path) -> None:
    """Leaves the `ARCHIVES` in `work`, and its styles, scripts and icons in `work/public`."""
    unwanted = shutil.ignore_patterns(".*", "__pycache__")
    for name in ("templates", "static", "migrations"):
        shutil.copytree(ROOT / name, work / "app" / name, ignore=unwanted)
    apart = shutil.ignore_patterns(
        ".*", "__pycache__", "templates", "static", "migrations", "cli", "building", "browser"
    )
    shutil.copytree(_PACKAGE, work / "app/scorekeeper", ignore=apart)
    shutil.copytree(_PACKAGE / "pocket/templates", work / "app/scorekeeper/pocket/templates", ignore=unwanted)
    _step("compile_app", work)


def _step(name: str, work: Path) -> None:
    run("compile in Pyodide", [program("node"), _HERE / "in_pyodide.mjs", work, name], work)
