"""What the commands print for people to scan and to type."""

import os
import pty
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image

from tests.support.servers import REPOSITORY, Server
from tests.support.wire import Wire, found

LINK = "http://192.168.1.20:8000/join/ABCDEFGHJKMNPQRSTUVWXYZ2"
BLACK, WHITE = 0, 255
GREYS = {"232": BLACK, "255": WHITE}  # Of the terminal's 256 colours.


def draw(text, paper):
    """As a terminal with this background would: each character is two pixels, one above the other."""
    lines = text.splitlines()
    picture = Image.new("L", (max(map(len, lines)) + 8, 2 * len(lines) + 8), paper)
    for row, line in enumerate(lines):
        column, ink, behind = 0, WHITE - paper, paper
        for layer, grey, character in re.findall(r"\x1b\[(?:(38|48);5;(\d+)|0)m|(.)", line):
            if layer == "38":
                ink = GREYS[grey]
            elif layer == "48":
                behind = GREYS[grey]
            elif character:
                picture.putpixel((column + 4, 2 * row + 4), ink if character in "█▀" else behind)
                picture.putpixel((column + 4, 2 * row + 5), ink if character in "█▄" else behind)
                column += 1
    return picture.resize((picture.width * 6, picture.height * 6), Image.Resampling.NEAREST)


def scan(text, paper):
    """With a camera that cannot read a negative."""
    return {code.text for code in zxingcpp.read_barcodes(draw(text, paper), try_invert=False)}


def in_a_terminal(command):
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen(command, stdout=theirs), open(ours, "rb", 0) as screen, suppress(OSError):
        os.close(theirs)
        while more := screen.read(4096):  # Linux ends it with an error.
            shown += more
    return shown.decode()


def through_a_pipe(command):
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


@pytest.mark.parametrize("run", [in_a_terminal, through_a_pipe])
def test_the_qr_code_scans_on_a_dark_background_and_on_a_light_one(run):
    shown = run([sys.executable, "-c", f"from scorekeeper.cli.terminal import *; print_qr_code('{LINK}')"])
    assert scan(shown, BLACK) == scan(shown, WHITE) == {LINK}
    assert ("\x1b" in shown) == (run is in_a_terminal)


def clone_with_its_venv(folder):
    """The real scripts, where an earlier run has installed everything."""
    shutil.copytree(REPOSITORY / "scripts", folder / "scripts")
    (folder / ".ci").mkdir()
    (folder / ".venv-serve/bin").mkdir(parents=True)
    (folder / ".venv-serve/bin/scorekeeper").symlink_to(Path(sys.executable).with_name("scorekeeper"))
    for name in ("pyproject.toml", ".ci/constraints.txt"):
        (folder / name).touch()
    (folder / ".venv-serve/installed-from").write_text(str(folder))
    return folder


@pytest.mark.parametrize("started_by", ["scripts/serve", "scorekeeper", "python -m"])
def test_a_locked_out_host_types_what_the_server_said_and_scans_back_in(tmp_path, started_by):
    command = {
        "scripts/serve": [str(clone_with_its_venv(tmp_path / "a clone") / "scripts/serve")],
        "scorekeeper": [str(Path(sys.executable).with_name("scorekeeper"))],
        "python -m": [sys.executable, "-m", "scorekeeper"],
    }[started_by]
    with Server(tmp_path / "game night", command=command) as server:
        night = Wire(server.port).start("Ann,Bob,Cat").night
        advice = found("locked out.*?: (.*)", server.output)
        assert advice.startswith(shlex.join([*command, "nights"]))
        listing = through_a_pipe(["sh", "-c", advice])
        (link,) = scan(listing, WHITE)
        assert "Ann, Bob and Cat" in listing and f"Host link: {link}" in listing
        phone = Wire(server.port).join(found(rf"http://127.0.0.1:{server.port}/join/(\w+)", link))
        assert "Delete this night" in phone.get(f"{night}/more")
