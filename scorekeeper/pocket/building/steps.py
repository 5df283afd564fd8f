"""The steps of the build that run inside Pyodide, on the folder /work.

They leave zip files that a phone unpacks at the root of Python's file system. What the app imports as it starts is
bytecode, which loads sooner. The rest of the libraries stays as source, which is less than half the size.
"""

import json
import marshal
import shutil
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

WORK = Path("/work")
STANDARD = f"lib/python{sys.version_info.major}.{sys.version_info.minor}/"
INSTALLED = f"{STANDARD}site-packages/"
Files = dict[str, bytes]
# Nothing here imports these, even for a migration.
UNUSED = (
    *("_pyrepl/", "doctest", "imaplib", "mailbox", "multiprocessing/", "pdb", "pydoc", "smtplib", "unittest/"),
    *("xmlrpc/", "alembic/templates/", "alembic/testing/", "qrcode/tests/", "sqlalchemy/testing/", "werkzeug/debug/"),
    *("encodings/mac_", "sqlalchemy/ext/asyncio/", "sqlalchemy/ext/automap", "sqlalchemy/ext/associationproxy"),
)
ON_FIRST_USE = ("encodings.", "flask", "sqlalchemy.connectors", "sqlalchemy.dialects._", "sqlalchemy.dialects.sqlite")
_UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_libraries() -> None:
    """Every module, both ways. Which the app imports is for the next step to find."""
    sources = _used(_read(WORK / "pyodide/python_stdlib.zip"), STANDARD)
    for wheel in WORK.glob("wheels/*.whl"):
        sources |= _used(_read(wheel), INSTALLED)
    _write("sources.zip", sources)
    _write("bytecode.zip", _compiled(sources, optimize=2))


def compile_app() -> None:
    sys.dont_write_bytecode = True
    shutil.unpack_archive(WORK / "bytecode.zip", "/")
    app = _in_folder(WORK / "app", INSTALLED)
    code = {name: app.pop(name) for name in list(app) if name.startswith(f"{INSTALLED}scorekeeper/")}
    _write("app.zip", app | _compiled(code, optimize=0))
    shutil.unpack_archive(WORK / "app.zip", "/")

    from scorekeeper.pocket.preparing import prepare

    imported = {name.replace(".", "/") for name in sys.modules}  # Before Alembic and all that it brings.
    (WORK / "sections.json").write_text(json.dumps(prepare(Path("/prepared"), WORK / "public")))
    imported |= {name.replace(".", "/") for name in sys.modules if name.startswith(ON_FIRST_USE)}
    sources, bytecode = _read(WORK / "sources.zip"), _read(WORK / "bytecode.zip")
    for name in list(sources):
        module = name.removeprefix(INSTALLED).removeprefix(STANDARD).removesuffix(".py").removesuffix("/__init__")
        if module in imported:
            del sources[name]
            sources[f"{name}c"] = bytecode[f"{name}c"]
    _write("libraries.zip", sources)
    files = _read(WORK / "app.zip") | _compiled(_in_folder(Path("/prepared"), "prepared/"), optimize=0)
    _write("app.zip", {name: content for name, content in files.items() if not name.endswith(".html")})
    _write("python_stdlib.zip", {})  # Pyodide insists on the file.


def _read(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _in_folder(folder: Path, prefix: str) -> Files:
    return {f"{prefix}{path.relative_to(folder)}": path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _used(files: Files, prefix: str) -> Files:
    names = [name for name in files if name.endswith((".py", "emscripten.so")) and not name.startswith(UNUSED)]
    return {prefix + name: files[name] for name in names}


def _compiled(files: Files, optimize: int) -> Files:
    compiled = {}
    for name, content in sorted(files.items()):
        if name.endswith(".py"):
            code = compile(content, name.removeprefix(INSTALLED), "exec", dont_inherit=True, optimize=optimize)
            compiled[f"{name}c"] = _UNCHECKED_HEADER + marshal.dumps(code)
        else:
            compiled[name] = content
    return compiled


def _write(name: str, files: Files) -> None:
    """Neither compressed nor dated. `browser/pyodide.js` reads only such files."""
    with ZipFile(WORK / name, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(ZipInfo(path), content)
