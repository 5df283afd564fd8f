"""The floor: the least that this stack can do for a tap and for a page, on the product's own server."""

from gevent import monkey

monkey.patch_all()

import argparse
import os
import queue
from collections.abc import Iterator

from flask import Flask, Response, request
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import event
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from scorekeeper import server
from scorekeeper.cli.terminal import stop_signals
from scorekeeper.config import Config


class Base(DeclarativeBase):
    pass


class Row(Base):
    __tablename__ = "row"
    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


parser = argparse.ArgumentParser()
parser.add_argument("--host")
parser.add_argument("--port", type=int)
parser.add_argument("--database-url", default=f"sqlite:///{os.getcwd()}/floor.db")
args = parser.parse_args()

app = Flask(__name__)
app.config["SQLALCHEMY_DATABASE_URI"] = args.database_url.replace("postgresql:", "postgresql+psycopg:")
db = SQLAlchemy(app, model_class=Base)
template = app.jinja_env.from_string("{% for n in range(40) %}<li>{{ n }} {{ text }}" + "." * 85 + "</li>{% endfor %}")
streams: list[queue.SimpleQueue[bytes]] = []


@app.post("/tap")
def tap() -> str:
    db.session.add(Row(text=request.form["text"]))
    db.session.commit()
    html = template.render(text=request.form["text"])
    message = f"event: state\ndata: {html}\n\n".encode()
    for each in streams:
        each.put(message)
    return html


@app.get("/page")
def page() -> str:
    return template.render(text=db.session.get_one(Row, 1).text)


@app.get("/stream/table")
def stream() -> Response:
    streams.append(mine := queue.SimpleQueue[bytes]())

    def events() -> Iterator[bytes]:
        yield b"event: state\ndata: \n\n"
        yield from iter(mine.get, None)

    return Response(events(), mimetype="text/event-stream")


with app.app_context():
    if db.engine.name == "sqlite":
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        event.listen(db.engine, "connect", lambda connection, _: connection.executescript(pragmas))
    db.create_all()
    db.session.add(Row(text="first"))
    db.session.commit()
listener = server.listen(Config(host=args.host, port=args.port))
server.run(app, listener, stop_signals(), lambda: print("Stop with Ctrl+C.", flush=True))
