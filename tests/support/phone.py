"""A phone with JavaScript off, talking to the app in this process."""

import io
import secrets

from selectolax.lexbor import LexborHTMLParser

from .wire import HTMX, finish_form, found

BROWSER = {"User-Agent": "Mozilla/5.0", "Accept": "text/html"}


def words(node):
    return " ".join(node.text(separator=" ").split())


class Phone:
    def __init__(self, app, base_url="http://table.test"):
        self.client, self.base_url, self.night = app.test_client(), base_url, ""

    def get(self, path, **how):
        return self.client.get(path, base_url=self.base_url, **how)

    def page(self, path):
        response = self.get(path)
        assert response.status_code == 200, (path, response.status_code)
        return LexborHTMLParser(response.text)

    def screen(self, path=""):
        return self.page(self.night + path)

    def text(self, path=""):
        return words(self.screen(path).body)

    def post(self, path, headers=None, **fields):
        self.token = getattr(self, "token", None) or found(r'csrf-token" content="([^"]+)', self.get("/").text)
        data = {"csrf_token": self.token, "tap": secrets.token_hex(8), **fields}
        return self.client.post(path, data=data, headers=headers, base_url=self.base_url)

    def start(self, players="Ann, Bob, Cat, Dan", rules="87c", **more):
        response = self.post("/", players=players, rules=rules, crew="separate", **more)
        assert response.status_code == 303, response.text
        self.night = response.location
        return self

    def open_link(self, link, headers=BROWSER):
        """The last reply that a browser gets from a join link's own address."""
        response = self.get(link.removeprefix(self.base_url), headers=headers)
        return self.open_link(response.location, headers) if "/join/" in (response.location or "") else response

    def join(self, link):
        self.night = self.open_link(link).location.removesuffix("/board").removesuffix("/welcome")
        return self

    def link(self, name="Join link"):
        return self.screen("/invite").css_first(f'[aria-label="{name}"]').attributes["href"]

    @property
    def crew(self):
        return self.screen("/more").css_first('a[href^="/c/"]').attributes["href"]

    def crew_link(self, name):
        return self.page(f"{self.crew}/manage").css_first(f'[aria-label^="{name}"]').attributes["href"]

    def standing_link(self, name="Players’ link"):
        self.post(f"{self.crew}/invitation", do="make")
        return self.page(f"{self.crew}/invitation").css_first(f'[aria-label="{name}"]').attributes["href"]

    def play_again(self, **fields):
        """End the night and start the next, with the same players unless `fields` tick or name others."""
        self.tap("End")
        same = {} if fields.keys() & {"players", "new"} else {"same": self.night[3:]}
        response = self.post(f"{self.crew}/again", **same, **fields)
        assert response.status_code == 303, response.text
        self.night = response.location
        return self

    def tap(self, do, screen="", **fields):
        return self.post(self.night + screen, HTMX, do=do, **fields).json

    @property
    def ids(self):
        links = self.screen("/standings").css("tbody .name a")
        return {link.text(): link.attributes["href"].partition("id=")[2] for link in links}

    @property
    def round(self):
        return finish_form(self.get(self.night).text)[0]

    def play(self, *rounds):
        ids = self.ids
        for names in rounds:
            round_id = self.round
            for place, name in enumerate(names.split()[:-1], 1):
                assert self.tap("GoOut", round=round_id, player=ids[name], place=place, sure=1)["status"] == "saved"
        return self

    def rows(self, path="/standings"):
        table = (self.page(path) if path.startswith("/c/") else self.screen(path)).css_first("table")
        return [[words(cell) for cell in row.iter()] for row in table.css("tbody tr")]

    def history(self):
        return [words(line) for line in self.screen("/history").css(".history li > div")]

    def export(self):
        return self.get(f"{self.night}/night.json").data

    def upload(self, data, **fields):
        response = self.post("/import", file=(io.BytesIO(data), "night.json"), **fields)
        if response.status_code == 303:
            self.night = response.location.partition("/standings")[0]
        return response

    def press(self, path, label, within="body", **typed):
        """Submit the form of the button with this text or label, exactly as a browser without scripts would."""
        page = self.screen(path)
        buttons = page.css_first(within).css("button")
        button = next(b for b in buttons if label in (b.attributes.get("aria-label"), words(b)))
        form = page.css_first(f"#{button.attributes['form']}") if "form" in button.attributes else button
        while form.tag != "form":
            form = form.parent
        data = {}
        for field in [*form.css("input, select, textarea"), button]:
            kind, name = field.attributes.get("type"), field.attributes.get("name")
            if name and (kind not in ("radio", "checkbox") or "checked" in field.attributes):
                if field.tag == "select":
                    field = field.css_first("[selected]") or field.css_first("option")
                data.setdefault(name, []).append(field.attributes.get("value") or "")
        action = form.attributes.get("action") or self.night + path
        return self.client.post(action, data=data | typed, base_url=self.base_url)
