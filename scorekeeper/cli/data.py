"""`scorekeeper nights`, `backup`, `export` and `import`. They work beside a running server."""

import sys
from argparse import Namespace
from pathlib import Path

from scorekeeper.app import back_up_database, open_nights, read_nights
from scorekeeper.clock import day
from scorekeeper.config import Config
from scorekeeper.crew.digest import Digest
from scorekeeper.night.limits import MAX_FILE_BYTES
from scorekeeper.rules import BadInput
from scorekeeper.rules.words import count, listed
from scorekeeper.service.crews import Crews
from scorekeeper.service.transfer import OUTCOMES, export_night, import_night
from scorekeeper.store import access, changes, directory
from scorekeeper.store.database import Database
from scorekeeper.web.access.addresses import server_addresses

from .terminal import interrupt_on_stop_signals, nights_command, print_qr_code


def list_nights(args: Namespace) -> int:
    with read_nights(config := Config.load(vars(args))) as nights:
        crews = Crews(nights)
        crew_ids = dict.fromkeys(night.crew_id for night in directory.all_nights(nights.database))
        for crew in map(crews.load, crew_ids):
            print(f"Crew: {listed(player.name for player in crew.roster.people.values())}")
            print(f"  Host link: {(link := _host_link(config, nights.database, crew.id))}")
            for night, digest in zip(crew.nights, crew.roster.digests, strict=True):
                code = access.codes(nights.database, night.id)["player"]
                print(f"  {day(digest.started_at, digest.utc_offset)}, {_state(digest)}. Join code: {code}")
            print_qr_code(link)
        if not crew_ids:
            print("There are no nights yet.")
    return 0


def _state(digest: Digest) -> str:
    if not digest.is_readable:
        return "damaged"
    rounds = count(len(digest.finishes), "round")
    return f"{rounds}, ended" if digest.ended else f"{rounds}, running"


def back_up(args: Namespace) -> int:
    interrupt_on_stop_signals()
    back_up_database(Config.load(vars(args)), Path(args.file))
    print(f"Saved a copy as {args.file}")
    return 0


def export(args: Namespace) -> int:
    with read_nights(config := Config.load(vars(args))) as nights:
        code = access.look_up(nights.database, args.code)
        scope = code.scope if code else ""
        found = [night for night in directory.nights_in(nights.database, [scope]) if night.id == scope]
        if not found:
            raise BadInput(f"No night has the code {args.code}. To list them, run: {nights_command(config)}")
        sys.stdout.buffer.write(export_night(nights, scope, found[0].head))
    return 0


def import_file(args: Namespace) -> int:
    with open_nights(config := Config.load(vars(args))) as nights, open(args.file, "rb") as file:
        imported = import_night(nights, file.read(MAX_FILE_BYTES + 1), host=None, hosted=None)
        if imported.outcome == "extended":
            changes.nudge_server(nights.database)
        print(OUTCOMES[imported.outcome])
        print(f"Join code: {access.codes(nights.database, imported.night)['player']}")
        crew = directory.nights_in(nights.database, [imported.night])[0].crew_id
        print(f"Host link: {_host_link(config, nights.database, crew)}")
    return 0


def _host_link(config: Config, database: Database, crew: str) -> str:
    return f"{server_addresses(config.as_last_served())[0]}/join/{access.codes(database, crew)['host']}"
