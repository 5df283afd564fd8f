"""The commands and their options."""

import re
from argparse import ArgumentParser
from typing import Any, NoReturn

from scorekeeper.rules import PRESETS
from scorekeeper.rules.titles import GIVERS


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """argparse repeats what it could not place, and a database URL may hold a password."""
        super().error(re.sub(r"\S*(@|password=).*", "...", re.sub(r"://.*", "://...", message)))


def build_parser() -> ArgumentParser:
    parser = _Parser("scorekeeper", description="Keep score of President. With no command, it serves.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: str, about: str) -> ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(run=run)
        return added

    serve = command("serve", "serving:serve", "Serve nights to the phones on this network.")
    _network_options(serve)
    _storage_options(serve)
    _network_options(command("demo", "serving:demo", "Serve a sample crew from a throwaway folder."))
    pocket = command("pocket", "pocket:build_site", "Build a static site that runs nights on one phone, offline.")
    pocket.add_argument("folder", metavar="FOLDER", help="a new or empty folder, or an earlier build")

    judge = command("judge", "referee:judge_turns", "Rule on a trick: exit 0 if legal, 1 if not, 2 if unreadable.")
    _rules_options(judge)
    judge.add_argument("--seats", help="names clockwise, leader first, such as 'Ann,Bob,Cat'")
    judge.add_argument("--decks", type=int, metavar="N", help="refuse more cards than this many decks hold")
    judge.add_argument("--revolution", action="store_true", help="a revolution is in force at the first turn")
    judge.add_argument("turns", nargs="+", metavar="TURN", help="such as '5 5', '3s', pass, 'K out' or 'Cat: 2'")

    swap = command("swap", "referee:judge_hand", "Say what a hand owes: exit 1 for an unfair swap.")
    _rules_options(swap)
    swap.add_argument("--players", type=int, required=True, metavar="N", help="how many are playing")
    swap.add_argument("--giver", default="asshole", type=str.lower, choices=GIVERS, help="whose hand it is")
    swap.add_argument("--gave", metavar="CARDS", help="what they gave")
    swap.add_argument("hand", nargs="+", metavar="HAND", help="such as 'A A K 9'")

    _storage_options(command("nights", "data:list_nights", "List each crew's nights, host link and its QR code."))
    for name, run, argument, about in (
        ("backup", "data:back_up", "file", "Copy the SQLite database to a new file, even while serving."),
        (
            "export",
            "data:export",
            "code",
            "Print as JSON the night of a join code, or the crew of a host link.",
        ),
        ("import", "data:import_file", "file", "Store the night or crew in an exported JSON file."),
    ):
        stored = command(name, run, about)
        stored.add_argument(argument, metavar=argument.upper())
        if name == "import":
            about = "the host link of the crew to add to, or `separate`; by default, the crew with its players"
            stored.add_argument("--into", default="", metavar="CREW", help=about)
        _storage_options(stored)
    return parser


def _option(parser: ArgumentParser, name: str, about: str, **details: Any) -> None:
    variable = f"SCOREKEEPER_{name.upper().replace('-', '_')}"
    parser.add_argument(f"--{name}", help=f"{about} [{variable}]", **details)


def _network_options(parser: ArgumentParser) -> None:
    _option(parser, "host", "the interface to listen on; all of them by default", metavar="H")
    _option(parser, "port", "8000 by default", type=int, metavar="P")
    _option(parser, "public-url", "the address that phones use, such as https://example.org/cards", metavar="U")
    _option(parser, "proxies", "how many proxies' X-Forwarded headers to trust; none by default", type=int, metavar="N")
    _option(parser, "start-password", "what it takes to start or import a night; none by default", metavar="W")


def _storage_options(parser: ArgumentParser) -> None:
    _option(parser, "data-dir", "where the database and secret key are kept", metavar="D")
    _option(parser, "database-url", "postgresql://... in place of SQLite", metavar="U")


def _rules_options(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", required=True, metavar="PRESET", help=", ".join(PRESETS))
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="change one house rule")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
