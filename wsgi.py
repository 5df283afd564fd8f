"""For a production server: `gunicorn -k gevent wsgi:app`, configured by the SCOREKEEPER_ variables."""

from scorekeeper.app import create_app
from scorekeeper.config import CannotStart

try:
    app = create_app()
except CannotStart as error:
    raise SystemExit(f"scorekeeper: {error}") from None
