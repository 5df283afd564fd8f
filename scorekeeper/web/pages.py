"""Whole pages. Only they hold what is particular to one browser: its CSRF token and a tap id."""

import secrets
from typing import Any

from flask import request
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from scorekeeper.web.access.devices import device_id

from .services import services

# Every POST form holds this mark. Users' text cannot forge it, since their `<` is escaped.
TAP = Markup("<!--tap-->")
PAGE_TAP = "page-"


def page(template: str, /, **context: Any) -> str:
    device_id()  # Made before any form is sent, so that both halves of a double tap come from the same device.
    token = generate_csrf()
    html = services().render(template, root=request.script_root, token=token, **context)
    fields = f'<input type="hidden" name="csrf_token" value="{token}">'
    return html.replace(TAP, f'{fields}<input type="hidden" name="tap" value="{PAGE_TAP}{secrets.token_hex(8)}">')
