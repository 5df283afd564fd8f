"""A process that imports a module of the command line once, and forks for each command. See `forking.py`.

Each line of its input is a JSON request, and it answers with a line. It ends when its input does.
"""

import gc
import json
import os
import posix  # As it was before gevent patched `os`, so that no event loop starts before a fork.
import sys
from importlib import import_module

from scorekeeper import cli


def become(words, environment, folder, output, errors):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate((os.devnull, output, errors)):
        with open(path, "a+") as file:
            os.dup2(file.fileno(), number)
    sys.exit(cli.main(words))


cli.load(sys.argv[1])
# What a server would go on to load and make before its first request.
for late in ("alembic.command", "psycopg", "flask_compress", "sqlalchemy.dialects.postgresql.psycopg"):
    import_module(late)
import_module("scorekeeper.web.routes.assets").version()
gc.freeze()
for request in map(json.loads, sys.stdin):
    if "poll" in request:
        ended, status = posix.waitpid(request["poll"], os.WNOHANG)
        answer = os.waitstatus_to_exitcode(status) if ended else None
    elif not (answer := posix.fork()):
        become(**request)
    print(json.dumps(answer), flush=True)
