"""Installing from a wheel and from git, with nothing but the declared dependencies, and no download."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.servers import REPOSITORY, Server
from tests.support.wire import Wire

DECLARED = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["dependencies"]


def applying(lines, **platform):
    requirements = map(Requirement, lines)
    return [each for each in requirements if not each.marker or each.marker.evaluate({"extra": "", **platform})]


def link_dependencies(lines, site_packages):
    """From this environment, which takes a moment where installing them takes most of a minute."""
    for requirement in applying(lines):
        installed = distribution(requirement.name)
        for name in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            if not (site_packages / name).exists():
                (site_packages / name).symlink_to(installed.locate_file(name))
        link_dependencies(installed.requires or [], site_packages)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_a_night_with_its_styles_and_migrations(tmp_path, source, monkeypatch):
    def run(*command, cwd=tmp_path):
        subprocess.run(command, cwd=cwd, check=True)

    monkeypatch.delenv("PYTHONPATH", raising=False)
    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir")
    clone = shutil.copytree(REPOSITORY, tmp_path / "clone", ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, clone)
    else:
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
        for words in (["init"], ["add", "."], [*identity, "commit", "--quiet", "-m", "All"]):
            run("git", *words, cwd=clone)
        run(*pip, "wheel", "--no-deps", "--no-index", "--no-build-isolation", f"git+{clone.as_uri()}")
    shutil.rmtree(clone)
    venv.create(tmp_path / "venv", symlinks=True)
    link_dependencies(DECLARED, Path(sysconfig.get_path("purelib", "venv", {"base": tmp_path / "venv"})))
    run(*pip, "--python", "venv/bin/python", "install", "--no-index", "--no-compile", next(tmp_path.glob("*.whl")))
    with Server(tmp_path / "elsewhere", command=[str(tmp_path / "venv/bin/scorekeeper")]) as server:
        host = Wire(server.port).start("Ann,Bob,Cat")
        assert host.tap("Drink", cause="social")["status"] == "saved"
        assets = re.findall(r'"(/static/[^"]+)"', host.get(host.night))
        assert len(assets) >= 3 and all(host.request("GET", asset)[0].status == 200 for asset in assets)


@pytest.mark.parametrize("system", ["darwin", "linux", "win32"])
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.14"])
def test_the_pinned_versions_suit_the_declared_ones_on_every_platform(system, python):
    lines = re.findall(r"^\w.*", (REPOSITORY / ".ci/constraints.txt").read_text(), re.M)
    pins = applying(lines, sys_platform=system, python_version=python)
    for needed in applying(DECLARED, sys_platform=system, python_version=python):
        (pin,) = [each for each in pins if each.name.lower() == needed.name]
        assert needed.specifier.contains(str(pin.specifier).removeprefix("==")), needed
