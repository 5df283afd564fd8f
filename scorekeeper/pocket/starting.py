"""Where Python starts in the browser, once `browser/python.js` has put the files in place."""

import gc
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from flask import Flask
from jinja2 import ModuleLoader
from werkzeug.routing import Rule

from scorekeeper.config import CannotStart
from scorekeeper.store.database import Damaged

from .phone import create_phone_app
from .tab import Tab

_DAMAGED = "The nights on this phone are damaged. Save them as they are, start afresh, and restore an earlier backup."


class RuleCompiledOnUse(Rule):
    """Werkzeug compiles two functions for each route as it is added, which is a fifth of a phone's wait."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda rule, /, **values: compiled()(rule, **values)


def start(address: str, folder: str, templates: str) -> Tab:
    """Raises CannotStart, or Damaged, for which the start page offers a way out."""
    Flask.url_rule_class = RuleCompiledOnUse
    try:
        app = create_phone_app(address, Path(folder))
    except CannotStart as error:
        if isinstance(error.__cause__, Damaged):  # Its own advice is for a server's files.
            raise Damaged(_DAMAGED) from error
        raise
    app.jinja_env.loader = ModuleLoader(templates)
    gc.freeze()  # What start-up loaded is never garbage.
    gc.enable()
    return Tab(app)
