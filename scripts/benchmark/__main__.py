"""Run the benchmark and print its results as Markdown tables."""

import argparse
import secrets
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from random import Random

from tests.support.servers import Server, find_postgres, postgres_cluster

from .big_screen import big_screen
from .commands import commands
from .crews import crews
from .crowd import crowd
from .features import features
from .in_the_browser import in_the_browser
from .interactions import Interactions
from .pocket import pocket
from .table import Floor

PARTS = ("server", "browser", "features", "big-screen", "commands", "crews", "pocket", "postgresql", "crowd")
FLOOR = (sys.executable, str(Path(__file__).with_name("floor.py")))

parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="random by default")
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--samples", type=int, default=150)
parser.add_argument("--minutes", type=float, default=10, help="how long the crowd plays")
args = parser.parse_args()
print(f"Seed {args.seed}")
random = Random(args.seed)

with ExitStack() as stack:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

    def measure(name: str, url: str = "", floor_url: str = "") -> None:
        print(f"\n## {name}")
        server = Server(folder / name, *(["--database-url", url] if url else []))
        with Server(folder / f"{name}-floor", *(["--database-url", floor_url] if url else []), command=FLOOR) as bare:
            interactions = Interactions(server, url, Floor(bare), random, args.samples)
            with server:
                interactions.taps()
                interactions.pages()
                interactions.other_forms()
                interactions.jobs()
                interactions.beside_a_big_job()

    if "server" in args.only:
        measure("SQLite")
    if "browser" in args.only:
        in_the_browser(Server(folder / "browser"), random)
    for name, part in (("features", features), ("big-screen", big_screen)):
        if name in args.only:
            with Server(folder / f"{name}-floor", command=FLOOR) as bare:
                part(Server(folder / name), Floor(bare), random, args.samples)
    if "commands" in args.only:
        commands()
    if "crews" in args.only:
        with Server(folder / "crews-floor", command=FLOOR) as bare:
            crews(folder, Floor(bare), random)
    if "pocket" in args.only:
        pocket(folder)
    if "crowd" in args.only:
        with Server(folder / "crowd-floor", command=FLOOR) as bare:
            crowd(Server(folder / "crowd"), Floor(bare), random, args.minutes)
    if "postgresql" in args.only:
        tools = find_postgres() or sys.exit("PostgreSQL is missing. On Debian: sudo apt-get install postgresql")
        new_database = stack.enter_context(postgres_cluster(tools, fsync=True))
        measure("PostgreSQL", new_database(), new_database())
