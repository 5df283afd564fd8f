"""What the build fetches, and where it will write. tests/browser/test_pocket.py runs a whole one."""

import gzip
import json
import re
from pathlib import Path

import pytest

from scorekeeper.cli import main
from scorekeeper.pocket.building import fetching
from scorekeeper.pocket.building.site import publish
from scorekeeper.rules import BadInput
from tests.support.servers import REPOSITORY


def pins(file):
    found = re.findall(r"^([\w.-]+)==([\w.]+)", file.read_text(), re.M)
    return {(name.lower().replace("_", "-"), version) for name, version in found}


def test_the_phone_gets_the_versions_that_the_tests_run_on():
    assert pins(fetching.WHEELS) and pins(fetching.WHEELS) <= pins(REPOSITORY / ".ci/constraints.txt")


def test_a_pyodide_without_the_pinned_hash_is_neither_used_nor_kept(tmp_path, monkeypatch):
    name = f"pyodide-{fetching.PYODIDE_VERSION}.tgz"
    (npm := tmp_path / "npm").write_text(f"#!/bin/sh\necho other > {name}\n")
    npm.chmod(0o755)
    (cache := tmp_path / "cache").mkdir()
    (cache / name).write_text("cut short")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match="does not have the pinned hash"):
        fetching.pyodide(cache)
    assert [path.read_text() for path in cache.iterdir()] == ["cut short"]
    npm.unlink()
    with pytest.raises(BadInput, match="npm is missing"):
        fetching.pyodide(cache)


@pytest.mark.parametrize("name", ["", "index.html"])
def test_it_will_not_build_over_something_else(tmp_path, capsys, name):
    (tmp_path / "index.html").write_text("mine")
    (tmp_path / "packs").mkdir()
    assert main(["pocket", str(tmp_path / name)]) == 2
    assert "holds something else" in capsys.readouterr().err and (tmp_path / "index.html").read_text() == "mine"


def test_a_rebuild_keeps_the_names_of_unchanged_packs_and_removes_only_its_own(tmp_path):
    def published(**files):
        publish(tmp_path, {}, files)
        listing = json.loads((tmp_path / "build.json").read_text())
        return listing["id"], {file["path"]: Path(tmp_path, f"packs/{file['sha256']}.bin") for file in listing["files"]}

    first, before = published(python=b"large", app=b"old")
    (notes := tmp_path / "packs/notes.bin").write_text("mine")
    second, after = published(python=b"large", app=b"new")
    assert first != second and before["python"] == after["python"]
    assert set(tmp_path.glob("packs/*")) == {*after.values(), notes}
    assert gzip.decompress(after["app"].read_bytes()) == b"new"
