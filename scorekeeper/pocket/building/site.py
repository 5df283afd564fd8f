"""The static site: a start page, and the packs that it downloads into the browser's cache."""

import gzip
import hashlib
import json
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from zipfile import ZipFile

from scorekeeper.config import ROOT
from scorekeeper.rules import BadInput
from scorekeeper.store.migrate import known_revisions
from scorekeeper.web.access.hardening import HEADERS
from scorekeeper.web.modules import join_modules

from . import compiling, fetching

_BROWSER = Path(__file__).parents[1] / "browser"
_LICENCES = Path(__file__).with_name("licences")
_SCRIPTS = {"pocket.js": "main.js", "python.js": "python.js", "service-worker.js": "service-worker.js"}
_PACKS = f"packs/{'[0-9a-f]' * 64}.bin"
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


def build(folder: Path, say: Callable[[str], None]) -> int:
    """Returns how many bytes a phone downloads. Raises BadInput and OSError."""
    _check_is_free(folder)
    cache = fetching.cache_folder()
    say(f"Fetching Pyodide {fetching.PYODIDE_VERSION} and the libraries, unless they are in {cache} ...")
    pyodide, wheels = fetching.pyodide(cache), fetching.wheels(cache)
    say("Compiling ...")
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        work = Path(scratch)
        compiling.unpack_pyodide(pyodide, work / "pyodide")
        compiling.compile_libraries(work, pyodide, wheels, cache)
        compiling.compile_app(work)
        public = work / "public"
        pages = {path.relative_to(public).as_posix(): path.read_bytes() for path in public.rglob("*") if path.is_file()}
        python = {f"python/{name}": (work / "pyodide" / name).read_bytes() for name in compiling.RUNTIME}
        python |= {f"python/{name}": (work / name).read_bytes() for name in compiling.ARCHIVES}
        sections = (work / "sections.json").read_bytes()
    pages["index.html"] = _start_page().encode()
    pages |= {name: (_BROWSER / name).read_bytes() for name in ("404.html", "pocket.css")}
    pages |= {name: join_modules(_BROWSER / entry).encode() for name, entry in _SCRIPTS.items()}
    pages["service-worker.js"] = b"const SECTIONS = %s;\n%s" % (sections, pages["service-worker.js"])
    pages["licences.txt"] = _licences(wheels).encode()
    return publish(folder, pages, pages | python)


def _start_page() -> str:
    """It has the server's content policy, less the one part that only a header can give."""
    policy = [part for part in dict(HEADERS)["Content-Security-Policy"].split("; ") if "frame-ancestors" not in part]
    policy.append("script-src 'self' 'wasm-unsafe-eval'")
    return (_BROWSER / "index.html").read_text(encoding="utf-8").replace("POLICY", "; ".join(policy))


def _check_is_free(folder: Path) -> None:
    """Hidden files are let be, since the folder may be a clone of a repository."""
    if not folder.exists() or any(folder.glob(_PACKS)):
        return
    if not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir()):
        raise BadInput(f"{folder} holds something else. Name a new folder, an empty one, or an earlier build.")


def publish(folder: Path, plain: Mapping[str, bytes], packed: Mapping[str, bytes]) -> int:
    """A pack is compressed and named by its content, so nothing depends on a host's compression, types or caching."""
    (folder / "packs").mkdir(parents=True, exist_ok=True)
    files, sizes = [], {}
    for path, content in sorted(packed.items()):
        digest, pack = hashlib.sha256(content).hexdigest(), gzip.compress(content, 6, mtime=0)
        sizes[digest] = (folder / f"packs/{digest}.bin").write_bytes(pack)
        kind = _TYPES.get(Path(path).suffix, "application/octet-stream")
        files.append({"path": path, "type": kind, "sha256": digest, "bytes": len(pack)})
    for path, content in plain.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(content)
    name = hashlib.sha256("".join(sizes).encode()).hexdigest()[:16]
    listing = {"id": name, "schema": known_revisions()[-1], "files": files}
    (folder / "build.json").write_text(json.dumps(listing, indent=1), encoding="utf-8")  # Last, as phones go by it.
    for old in folder.glob(_PACKS):
        if old.stem not in sizes:
            old.unlink()
    return sum(sizes.values())


def _licences(wheels: Sequence[Path]) -> str:
    version = fetching.PYODIDE_VERSION
    files = {
        f"Pyodide {version}, unchanged. Its source is at https://github.com/pyodide/pyodide": _LICENCES / "pyodide.txt",
        "Python, which Pyodide holds. Its library is compiled, and unused modules left out": _LICENCES / "python.txt",
        "htmx": ROOT / "static/vendor/htmx.LICENSE",
    }
    texts = [(title, file.read_text(encoding="utf-8")) for title, file in files.items()]
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            for name in archive.namelist():
                if ".dist-info/" in name and "LICEN" in name.rpartition("/")[2].upper():
                    texts.append((" ".join(wheel.name.split("-")[:2]), archive.read(name).decode()))
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text}" for title, text in texts)
