"""Every screen of the product in a lived-in state, for checks that must cover them all."""

import re

from scorekeeper.crew.rule_sets import RuleSet
from scorekeeper.rules import PRESETS
from scorekeeper.web.screens import SCREENS

SEND = """async (fields) => {
    const token = document.getElementById("csrf-token").content;
    const body = new URLSearchParams([...fields, ["tap", String(Math.random()).slice(2)], ["csrf_token", token]]);
    const { night } = document.getElementById("page").dataset;
    return (await fetch(night, {method: "POST", body, headers: {"HX-Request": "true"}})).json();
}"""


def tour(phone, names):
    """Yields a name each time that the phone shows another screen."""
    page = phone.page

    def send(do, **fields):
        pairs = [
            (key, str(v)) for key, value in fields.items() for v in (value if isinstance(value, list) else [value])
        ]
        reply = page.evaluate(SEND, [("do", do), *pairs])
        assert reply["status"] == "saved", reply["say"]

    phone.start(",".join(names))
    yield "round-1"
    ids = [button.get_attribute("value") for button in page.locator("#ring button").all()]
    round_id = page.locator("#finish [name=round]").get_attribute("value")
    for turn in (2, 1, 0, 0):
        send("InsertRound", before=round_id, order=ids[turn:] + ids[:turn][::-1])
    send("InsertRound", before=round_id, order=ids, shared=ids[1:-1])
    send("SetDrinking", player=ids[1], not_drinking=1)
    send("Drink", cause="social")
    send("MakeRule", maker=ids[0], text="No first names, and no pointing at the President", exempt="maker", anyway=1)
    phone.open().belongs_to(names[0])
    yield "rule-earned"
    send("ShowRuling", question="top=8&play=8")
    send("GoOut", round=round_id, player=ids[2], place=1)
    phone.open().follow("Details")
    yield "sheet"
    past = phone.open("/rounds").page.locator(".history a").first.get_attribute("href").partition("?")[2]
    queries = {
        "player": f"?id={ids[0]}",
        "round": f"?{past}",
        "place": f"?player={ids[2]}",
        "referee": "?top=5+5&play=4+4",
    }
    paths = {name: screen.path() + queries.get(name, "") for name, screen in SCREENS.items()}
    paths |= {cause: f"/give?cause={cause}" for cause in ("three", "order", "slow-clear", "waterfall", "chug")}
    paths |= {
        "order-to": f"/give?cause=order&giver={ids[0]}",
        "ways": "/house-rules?ways=all",
        "found": "/house-rules?q=joker",
        "beats": "/referee?top=9+9",
        "turn": "/referee?ask=turn&turns=8&turns=8",
        "swap": "/referee?ask=swap&hand=A+A+A+K+9+4&gave=K",
    }
    for name, path in paths.items():
        phone.jump(phone.night + path)
        yield name
    send("End")
    phone.open().leave_waiting(do="Drink", cause="social").page.reload()
    phone.shows("has ended", "#held")
    yield "held"
    phone.tap(re.compile("^Discard"))
    yield "ended"
    crew = phone.follow("The crew’s record").page.url.removeprefix(phone.url)
    elsewhere = {
        "crew": crew,
        "person": f"{crew}/player/{ids[0]}",
        "again": f"{crew}/again",
        "invitation": f"{crew}/invitation",
        "manage": f"{crew}/manage",
        "picture": f"{crew}/picture",
        "moves": f"{crew}/moves",
        "seasons": f"{crew}/seasons",
    }
    elsewhere |= {"home": "/", "open-referee": "/referee", "open-rulebook": "/rulebook", "not-joined": "/n/none"}
    elsewhere["rule-set"] = phone.night.removeprefix(phone.url) + "/rule-set"
    elsewhere |= {"ways-to-play": "/rules", "sent": f"/rules/{RuleSet('Friday Rules', PRESETS['daifugo']).code}"}
    for name, path in elsewhere.items():
        phone.jump(phone.url + path)
        yield name
