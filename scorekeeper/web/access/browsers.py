"""What a request's headers say about its sender: which kind of device it is, and whether a person is there."""

import re

from flask import request

# The first match counts: a TV's browser also says Android or Linux, and an iPhone's also says Mac.
_KINDS = {
    "TV": r"TV\b|Web0S|CrKey|\bAFT",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Chromebook": "CrOS",
    "Windows": "Windows",
    "Mac": "Mac",
    "Linux": "Linux",
}
# Some link previews are drawn by a real browser engine, and only their name gives them away.
_ROBOT = re.compile("bot|crawler|spider|preview|externalhit|renderer|whatsapp/", re.IGNORECASE)
_PREFETCH_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")


def device_kind() -> str:
    return next((kind for kind, sign in _KINDS.items() if re.search(sign, request.user_agent.string)), "Browser")


def is_opened_by_a_person() -> bool:
    """Whether this looks like a browser opening a link. Plain HTTP carries no Sec-Fetch headers to say so."""
    agent = request.user_agent.string
    return (
        request.method == "GET"
        and agent.startswith("Mozilla/")
        and not _ROBOT.search(agent)
        and "text/html" in request.headers.get("Accept", "")
        and request.headers.get("Sec-Fetch-Dest", "document") == "document"
        and not any(header in request.headers for header in _PREFETCH_HEADERS)
    )
