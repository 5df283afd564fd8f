"""The manual's examples run, and nothing that users can set is left out of it."""

import doctest
import re
import shlex
from typing import get_args

import msgspec
import pytest

from scorekeeper import rules
from scorekeeper.cli import main
from scorekeeper.cli.parser import build_parser
from scorekeeper.night.events import Event
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.settings import FIRST_PRESETS
from tests.support.phone import Phone
from tests.support.servers import REPOSITORY

DOCS = {page.stem: page.read_text() for page in (REPOSITORY / "docs").glob("*.md")}


@pytest.mark.parametrize(("command", "output"), re.findall(r"^\$ scorekeeper (.*)\n(.*)", DOCS["cli"], re.M))
def test_a_documented_command_prints_what_the_manual_shows(command, output, capsys):
    main(shlex.split(command))
    assert capsys.readouterr().out.strip() == output


def test_the_documented_python_runs_and_covers_the_public_names():
    result = doctest.testfile(str(REPOSITORY / "docs/cli.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
    assert [name for name in rules.__all__ if f"`{name}" not in DOCS["cli"]] == []


def test_every_setting_is_documented_with_its_values_and_presets():
    for key, setting in CATALOGUE.items():
        presets = " | ".join(rules.PRESETS[preset].written()[key] for preset in FIRST_PRESETS)
        row = re.search(rf"^\| `{key}` \|.*", DOCS["house-rules"], re.M)
        assert row and row[0].endswith(f"| {', '.join(setting.sentences)} | {presets} |"), key


def test_every_command_and_option_is_documented():
    manual = DOCS["cli"] + DOCS["hosting"]
    for name, command in build_parser()._subparsers._group_actions[0].choices.items():
        assert f"`scorekeeper {name}" in manual
        assert [
            option for option in re.findall(r"--[\w-]+", command.format_usage()) if f"`{option}" not in manual
        ] == []


def test_every_event_is_documented_and_the_example_imports(app):
    for event in get_args(Event):
        row = re.search(rf"^\|.*`{event.__name__}`.*", DOCS["export-format"], re.M)[0]
        assert all(f"`{field.name}`" in row for field in msgspec.structs.fields(event)), row
    (phone := Phone(app)).upload(re.search("```json\n(.*?)```", DOCS["export-format"], re.S)[1].encode())
    assert [row[1:3] for row in phone.rows()] == [["Bob", "2"], ["Ann", "1"], ["Cat", "0"]]
