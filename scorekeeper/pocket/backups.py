"""Restoring a backup, which is a whole SQLite database. Each crew in it is imported, so nothing here is replaced."""

import tempfile
from dataclasses import replace
from pathlib import Path

from scorekeeper.app import read_nights
from scorekeeper.config import CannotStart, Config
from scorekeeper.rules import BadInput
from scorekeeper.service.crews import Crews
from scorekeeper.service.files import export_crew
from scorekeeper.store import directory

_UNREADABLE = (
    "That file is not a backup, is damaged, or is from a newer Scorekeeper. Nothing changed. "
    "The JSON file of a night or a crew goes under Import."
)


def crews_in(backup: bytes, config: Config) -> list[tuple[str, bytes]]:
    """Each crew's name and export file. Raises BadInput."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scorekeeper.db").write_bytes(backup)
        try:
            with read_nights(replace(config, data_dir=folder)) as nights:
                crews = Crews(nights)
                ids = dict.fromkeys(night.crew_id for night in directory.all_nights(nights.database))
                found = [(crew.name, export_crew(crews, crew)) for crew in map(crews.load, ids)]
        except CannotStart as error:
            raise BadInput(_UNREADABLE) from error
    if not found:
        raise BadInput("That backup has no nights in it.")
    return found
