"""What the build makes with the app itself, so that a phone need not make it each time that it starts."""

import json
import shutil
from pathlib import Path

from flask import Flask
from jinja2 import FileSystemLoader
from werkzeug.test import create_environ

from scorekeeper.web.routes import assets
from scorekeeper.web.services import services_of

from .phone import OWN_TEMPLATES, create_phone_app


def prepare(prepared: Path, public: Path) -> list[str]:
    """`prepared` is for Python on the phone, and `public` for the browser. Returns how the app's paths begin."""
    app = create_phone_app("https://pocket.invalid/", Path("/data"))
    _compile_templates(app, prepared / "templates")
    database = services_of(app).database
    database.ping()  # Connecting sets its journal mode.
    shutil.copyfile(str(database.file), prepared / "empty.db")
    (public / "static").mkdir(parents=True)
    for name, content in assets.files().items():
        (public / "static" / name).write_bytes(content)
    with app.request_context(create_environ()):
        manifest = json.dumps(assets.manifest()[0])
    (public / "manifest.json").write_text(manifest.replace('"/', '"./'))  # The site may be under any path.
    return sorted({rule.rule.split("/")[1] for rule in app.url_map.iter_rules()})


def _compile_templates(app: Flask, folder: Path) -> None:
    replaced = {f"shared/{name}" for name in FileSystemLoader(OWN_TEMPLATES).list_templates()}

    def is_used(name: str) -> bool:
        return name in replaced or not name.startswith("shared/")

    app.jinja_env.compile_templates(folder, filter_func=is_used, zip=None, ignore_errors=False)
