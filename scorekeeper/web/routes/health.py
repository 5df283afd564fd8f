"""For a load balancer or a monitor: is the database answering?"""

from flask import Blueprint, Response

from scorekeeper.store.database import Unavailable
from scorekeeper.web.access.gate import needs
from scorekeeper.web.errors import explain
from scorekeeper.web.services import services

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
@needs("anyone")
def health() -> Response:
    try:
        services().database.ping()
    except Unavailable as error:  # Answered here, since the error page sets a cookie.
        status, text = explain(error)
        return Response(f"{text}\n", status, mimetype="text/plain")
    return Response("OK\n", mimetype="text/plain")
