"""For a production server: `gunicorn -k gevent wsgi:app`, configured by the SCOREKEEPER_ variables."""

import atexit
from contextlib import ExitStack

from scorekeeper.app import open_app
from scorekeeper.config import CannotStart

_until_exit = ExitStack()
atexit.register(_until_exit.close)
try:
    app = _until_exit.enter_context(open_app())
except CannotStart as error:
    raise SystemExit(f"scorekeeper: {error}") from None
