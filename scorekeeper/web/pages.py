"""Whole pages. Only they hold what is particular to one browser: its CSRF token and a tap id."""

import secrets
from typing import Any

from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from scorekeeper.web.access.devices import device_id

from .services import htmx, services

# Every POST form holds this mark. Users' text cannot forge it, since their `<` is escaped.
TAP = Markup("<!--tap-->")
PAGE_TAP = "page-"
_HIDDEN = Markup('<input type="hidden" name="{}" value="{}">')


def wants_a_part() -> bool:
    """Whether a script asks for a screen or a tap's reply. A link or form that htmx boosts wants a page."""
    return bool(htmx) and not htmx.boosted


def page(template: str, /, **context: Any) -> str:
    """A night's page gives `seq`, which its forms send back as the part of the log that they were drawn from."""
    device_id()  # Made before any form is sent, so that both halves of a double tap come from the same device.
    token = generate_csrf()
    html = services().render(template, token=token, is_boosted=htmx.boosted, **context)
    fields = {"csrf_token": token, "tap": PAGE_TAP + secrets.token_hex(8)}
    if "seq" in context:
        fields["seen"] = context["seq"]
    return html.replace(TAP, "".join(_HIDDEN.format(name, value) for name, value in fields.items()))
