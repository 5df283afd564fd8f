"""A night without a server, in a compact notation: players are single letters, and `play("ABC")` is a round."""

from contextlib import suppress

from scorekeeper.night import commands as c
from scorekeeper.night.actions.finishing import correcting
from scorekeeper.night.actions.made_rules import owed
from scorekeeper.night.events import Person
from scorekeeper.night.memory import NightInMemory
from scorekeeper.night.replies import Refusal
from scorekeeper.night.reports.history import tell
from scorekeeper.night.take import start
from scorekeeper.night.tap import Tap
from scorekeeper.rules import house_rules
from scorekeeper.rules.catalogue import CATALOGUE


class Evening(NightInMemory):
    def __init__(self, players="ABCD", preset="classic", *changes, key="nightkey"):
        self.now, self.taps = 1_700_000_000_000, 0
        super().__init__(start(key, self.people(players), house_rules(preset, changes), players[0], "one", self.now, 0))

    def people(self, names):
        return [Person(name, name) for name in names]

    @property
    def night(self):
        return self.ledger.night

    @property
    def round(self):
        return self.night.current.id

    @property
    def order(self):
        return "".join(self.night.order)

    @property
    def results(self):
        return ["".join(played.places) for played in self.night.rounds]

    def do(self, command, phone="one", after=20_000, host=True, seen=None):
        """The sequence number that it was stored under, or the reply that it changed nothing. A refusal is raised.

        A negative `after` makes it a late tap, from a phone that has seen nothing unless `seen` says so.
        """
        self.now, self.taps = self.now + after, self.taps + 1
        if seen is None:
            seen = 0 if after < 0 else self.ledger.seq
        self.reply = self.take(Tap(command, phone, f"tap{self.taps}", self.now, seen, host))
        if self.reply.status == "refused":
            raise Refusal(self.reply.say, *self.reply.fixes)
        return self.reply.stored or self.reply

    def out(self, players, **how):
        for player in players:
            answer = self.do(c.GoOut(self.round, player, len(self.night.current.out) + 1), **how)
        return answer

    def play(self, *rounds):
        for places in rounds:
            self.out(places[:-1])
            assert self.results[-1] == places
        return self

    def undo(self, phone="one"):
        return self.do(c.Undo(self.night.latest[phone].seq), phone)

    def said(self):
        return tell(self.ledger, self.log[-1])


def random_command(evening, random):
    night = evening.night
    anyone, playing = random.choice([*night.players]), night.order
    past = random.choice(night.rounds) if night.rounds else None
    setting = random.choice([*CATALOGUE])
    earned = next(iter(owed(night)), None)
    some = tuple(random.sample([*night.players], random.randint(3, len(night.players))))
    shared = some[1:-1] if random.random() < 0.3 else ()
    if night.ended:
        return c.Reopen()
    if night.live and random.random() < 0.5:
        favourite = night.live[0] if random.random() < 0.4 else random.choice(night.live)
        return c.GoOut(evening.round, favourite, len(night.current.out) + 1)
    return random.choice(
        [
            c.Demote(evening.round, anyone),
            c.ComeLast(evening.round, anyone),
            c.MarkRevolution(evening.round, random.random() < 0.5),
            c.DealIn(evening.round),
            c.StayPut(evening.round),
            c.ReorderFinishers(evening.round, night.current.out, night.current.out[:-1]),
            c.ReorderFinishers(evening.round, night.current.out, night.current.out[::-1]),
            c.Redeal(evening.round, night.current.out),
            c.ChooseDeal(evening.round, random.choice(["first", "last"])),
            c.PickDealer(anyone),
            c.InsertRound(past.id if past and random.random() < 0.7 else evening.round, some),
            c.AddPlayers(random.choice("GHIJKL"), random.choice(["now", "next"])),
            c.BringBack(anyone, random.choice(["now", "next"]), random.random() < 0.5),
            c.BringBack(anyone, "now", True),
            c.Leave(anyone, random.random() < 0.5),
            c.Rename(anyone, f"{anyone}{random.randrange(9)}"),
            c.Reseat(tuple(random.sample(playing, len(playing)))),
            c.Rerank(tuple(random.sample(playing, len(playing)))),
            c.ChangeSettings((f"{setting}={random.choice([*CATALOGUE[setting].sentences])}",)),
            c.SetDrinking(anyone, random.random() < 0.3, random.choice([None, 2])),
            c.Drink(
                evening.round, random.choice(["plain", "social", "three", "chug", "waterfall"]), (anyone,), anyway=True
            ),
            c.Drink(evening.round, "order", (anyone,), 3, random.choice([*night.players]), anyway=True),
            c.ShowRuling(f"top={random.randrange(3, 9)}&play=5"),
            c.Overrule(night.ruling.seq if night.ruling else 1),
            c.End(),
            c.Undo(random.randint(1, len(evening.log))),
            c.Undo(max(len(evening.log) - random.randrange(4), 1)),
            c.Redo(random.choice([1, *sorted(evening.ledger.undone)])),
            *([correcting(past, some, shared), c.StrikeRound(past.id, not past.struck)] if past else []),
            *([c.MakeRule(earned.player, "No pointing", round=earned.round, wins=earned.wins)] * 5 if earned else []),
            *(c.Drink(evening.round, "broken-rule", (anyone,), rule=rule.id) for rule in night.rules[-1:]),
            *(c.SettleRule(rule.id, random.random() < 0.5) for rule in night.rules[-1:]),
        ]
    )


def random_evening(random, steps=120, each_step=lambda evening: None):
    """Any commands at all, taking the offered fix half the time that one is refused."""
    preset = random.choice(["classic", "87c", "standard", "tycoon"])
    evening = Evening(
        "ABCDEF"[: random.randint(3, 6)], preset, "streak-rule=2", key=f"key{random.getrandbits(40):010x}"
    )
    for _ in range(steps):
        try:
            after = -random.randrange(50_000) if random.random() < 0.08 else 20_000
            evening.do(random_command(evening, random), random.choice(["one", "two"]), after)
        except Refusal as refusal:
            if refusal.reply.fixes and random.random() < 0.5:
                with suppress(Refusal):
                    evening.do(refusal.reply.fixes[0].command)
        each_step(evening)
    return evening
