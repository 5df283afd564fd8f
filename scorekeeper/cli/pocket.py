"""`scorekeeper pocket`."""

from argparse import Namespace
from pathlib import Path

from scorekeeper.pocket.building.site import build
from scorekeeper.rules import BadInput

from .terminal import interrupt_on_stop_signals


def build_site(args: Namespace) -> int:
    interrupt_on_stop_signals()
    folder = Path(args.folder).expanduser()
    try:
        size = build(folder, print)
    except OSError as error:
        raise BadInput(f"Cannot use {error.filename or folder}: {error.strerror or error}.") from error
    print(f"The site is in {folder}. A phone downloads {size / 1e6:.1f} MB, once.")
    print("Put it on any HTTPS file host, under any path, and open its address on a phone.")
    return 0
