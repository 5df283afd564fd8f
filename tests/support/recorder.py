"""Records a night quickly, by name, over real HTTP, for tests of what another screen then shows."""

import html
import re

from .wire import Wire, finish_form, found


class Recorder(Wire):
    def seat(self, names, rules="87c"):
        self.start("\n".join(names), rules)
        seats = re.findall(r'id="seat-(\w+)"[^>]*?data-name="([^"]+)"', self.get(self.night))
        self.ids = {html.unescape(name): player for player, name in seats}
        return self

    def do(self, command, **fields):
        reply = self.tap(command, **fields)
        assert reply["status"] == "saved", reply.get("say")
        self.undo = reply["undo"]
        return self

    def out(self, *names):
        round_id, first, _ = finish_form(self.get(self.night))
        for place, name in enumerate(names, first):
            self.do("GoOut", round=round_id, player=self.ids[name], place=place, sure=1)
        return self

    def play(self, *rounds):
        for names in rounds:
            self.out(*names[:-1])
        return self

    def call(self, cause):
        return self.do("Drink", round=finish_form(self.get(self.night))[0], cause=cause, anyway=1, another=1)

    def make_rule(self, maker, text):
        return self.do("MakeRule", maker=self.ids[maker], text=text, anyway=1)

    def show_the_code(self):
        """On the one watcher that has joined."""
        address = found(r'name="address"\s+value="([^"]+)"', self.get(f"{self.night}/invite"))
        device = found(r'value="([^"]+)">[^<]*watcher', self.get(f"{self.night}/pick-screen"))
        self.post(f"{self.night}/show-code", address=address, device=device)
        return self
