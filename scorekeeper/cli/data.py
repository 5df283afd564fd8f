"""`scorekeeper nights`, `backup`, `export` and `import`. They work beside a running server."""

import sys
from argparse import Namespace
from pathlib import Path

from scorekeeper.app import back_up_database, open_nights, read_nights
from scorekeeper.clock import day_and_time
from scorekeeper.config import Config
from scorekeeper.crew.digest import Digest
from scorekeeper.rules import BadInput
from scorekeeper.rules.words import count, listed
from scorekeeper.service import transfer
from scorekeeper.service.crews import Crews
from scorekeeper.service.files import MAX_FILE_MB, export_crew, export_night
from scorekeeper.store import access, changes, directory
from scorekeeper.store.database import Database
from scorekeeper.web.access.addresses import server_addresses

from .terminal import interrupt_on_stop_signals, nights_command, print_qr_code

MAX_CREW_FILE_MB = 256


def list_nights(args: Namespace) -> int:
    with read_nights(config := Config.load(vars(args))) as nights:
        crews = Crews(nights)
        crew_ids = dict.fromkeys(night.crew_id for night in directory.all_nights(nights.database))
        for crew in map(crews.load, crew_ids):
            people = listed(player.name for player in crew.roster.people.values())
            print(f"Crew: {crew.given_name} ({people})" if crew.given_name else f"Crew: {people}")
            print(f"  Host link: {(link := _host_link(config, nights.database, crew.id))}")
            for night, digest in zip(crew.nights, crew.roster.digests, strict=True):
                code = access.codes(nights.database, night.id)["player"]
                print(f"  {day_and_time(digest.started_at, digest.utc_offset)}, {_state(digest)}. Join code: {code}")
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
        crews, code = Crews(nights), access.look_up(nights.database, args.code)
        if not (code and (found := directory.nights_in(nights.database, [code.scope]))):
            raise BadInput(f"No night has the code {args.code}. To list them, run: {nights_command(config)}")
        if found[0].id == code.scope:
            sys.stdout.buffer.write(export_night(nights, code.scope, found[0].head))
        else:
            sys.stdout.buffer.write(export_crew(crews, crew := crews.load(code.scope)))
            if damaged := sum(not digest.is_readable for digest in crew.roster.digests):
                print(f"Left out: {count(damaged, 'damaged night')}. Export each by its join code.", file=sys.stderr)
    return 0


def import_file(args: Namespace) -> int:
    with open_nights(config := Config.load(vars(args))) as nights, open(args.file, "rb") as file:
        crews, into = Crews(nights), _destination(config, nights.database, args.into)
        if len(data := file.read((MAX_CREW_FILE_MB << 20) + 1)) > MAX_CREW_FILE_MB << 20:
            raise BadInput(f"A night’s file is at most {MAX_FILE_MB} MB, and a crew’s {MAX_CREW_FILE_MB} MB.")
        imported = transfer.import_file(crews, data, host=None, hosted=None, into=into)
        if imported.changes.extended or not imported.night:
            changes.nudge_server(nights.database)
        if imported.night:
            print(transfer.OUTCOMES[imported.outcome])
            print(f"Join code: {access.codes(nights.database, imported.night)['player']}")
        else:
            print(imported.changes.in_words)
        print(f"Host link: {_host_link(config, nights.database, imported.crew)}")
        print(f"Crew: {crews.load(imported.crew).name}")
    return 0


def _destination(config: Config, database: Database, typed: str) -> str:
    if typed in ("", transfer.SEPARATE):
        return typed
    code = access.look_up(database, typed)
    if not (code and (found := directory.nights_in(database, [code.scope]))):
        raise BadInput(f"No crew has the link or code {typed}. To list them, run: {nights_command(config)}")
    return found[0].crew_id


def _host_link(config: Config, database: Database, crew: str) -> str:
    return f"{server_addresses(config.as_last_served())[0]}/join/{access.codes(database, crew)['host']}"
