"""The `scorekeeper` command: parse, load only what the command needs, and turn failures into one line."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from scorekeeper.rules import BadInput

from .parser import build_parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names, suits and the QR code are not ASCII, and the address must show even when output is piped.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    args = build_parser().parse_args(words)
    module, function = args.run.split(":")
    try:
        status: int = getattr(load(module), function)(args)
    except BadInput as error:
        print(f"scorekeeper: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As after `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits.
        return 141
    return status


def load(module: str) -> ModuleType:
    """Modules are never garbage, and searching them for some slows a command as it starts and as it exits."""
    gc.disable()
    try:
        return import_module(f"{__name__}.{module}")
    finally:
        gc.freeze()
        gc.enable()
