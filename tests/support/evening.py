"""A night without a server, in a compact notation: players are single letters, and `play("ABC")` is a round."""

from contextlib import suppress

from scorekeeper.night import commands as c
from scorekeeper.night.actions.made_rules import owed
from scorekeeper.night.decide import decide
from scorekeeper.night.events import Drank, Entry, Person, Started
from scorekeeper.night.ledger import Ledger, extend
from scorekeeper.night.replies import AlreadySo
from scorekeeper.night.reports.history import tell
from scorekeeper.night.tap import Tap
from scorekeeper.rules import BadInput, house_rules
from scorekeeper.rules.catalogue import CATALOGUE


class Evening:
    def __init__(self, players="ABCD", preset="classic", *changes, key="nightkey"):
        people = tuple(Person(name, name) for name in players)
        started = Started(key, people, house_rules(preset, changes).written(), players[0])
        self.log, self.now = [Entry(1, 1_700_000_000_000, "one", "start", started)], 1_700_000_000_000
        self.ledger = extend(Ledger(), self.log[0], None)

    @property
    def night(self):
        return self.ledger.night

    @property
    def round(self):
        return self.night.current.id

    @property
    def order(self):
        return "".join(self.night.table.order)

    @property
    def results(self):
        return ["".join(played.places) for played in self.night.rounds]

    def do(self, command, phone="one", after=20_000, host=True):
        """The sequence number that it was stored under, or the reply that it changed nothing."""
        self.now += after
        tap = Tap(
            self.now,
            phone,
            host,
            lambda names: [Person(name, name) for name in names],
            lambda start, end: [
                entry
                for entry in self.log
                if start <= entry.at <= end and entry.phone != phone and isinstance(entry.event, Drank)
                if self.ledger.stands(entry)
            ],
            lambda first, last: self.log[first - 1 : last],
            str,
        )
        if isinstance(event := decide(self.ledger, command, tap), AlreadySo):
            return event
        entry = Entry(len(self.log) + 1, self.now, phone, f"tap{len(self.log)}", event)
        self.ledger = extend(self.ledger, entry, tap.entries)
        self.log.append(entry)
        return entry.seq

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
    anyone, playing = random.choice([*night.players]), night.table.order
    past = random.choice(night.rounds) if night.rounds else None
    setting = random.choice([*CATALOGUE])
    earned = owed(night)
    some = tuple(random.sample([*night.players], random.randint(3, len(night.players))))
    if night.ended:
        return c.Reopen()
    if night.live and random.random() < 0.5:
        favourite = night.live[0] if random.random() < 0.4 else random.choice(night.live)
        return c.GoOut(evening.round, favourite, len(night.current.out) + 1)
    return random.choice(
        [
            c.Demote(evening.round, anyone),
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
            c.ShowRuling(f"top={random.randrange(3, 9)}"),
            c.Overrule(night.ruling.seq if night.ruling else 1),
            c.End(),
            c.Undo(random.randint(1, len(evening.log))),
            c.Undo(max(len(evening.log) - random.randrange(4), 1)),
            c.Redo(random.choice([1, *sorted(evening.ledger.undone)])),
            *([c.CorrectRound(past.id, past.places, some), c.StrikeRound(past.id, not past.struck)] if past else []),
            *([c.MakeRule(earned.player, "No pointing", round=earned.round, wins=earned.wins)] * 5 if earned else []),
            *(c.Drink(evening.round, "broken-rule", (anyone,), rule=rule.id) for rule in night.rules[-1:]),
            *(c.SettleRule(rule.id, random.random() < 0.5) for rule in night.rules[-1:]),
        ]
    )


def random_evening(random, steps=120, each_step=lambda evening: None):
    """Any commands at all, taking the offered fix half the time that one is refused."""
    preset = random.choice(["classic", "87c", "standard"])
    evening = Evening(
        "ABCDEF"[: random.randint(3, 6)], preset, "streak-rule=2", key=f"key{random.getrandbits(40):010x}"
    )
    for _ in range(steps):
        try:
            evening.do(random_command(evening, random), random.choice(["one", "two"]))
        except BadInput as refusal:
            if getattr(refusal, "fixes", None) and random.random() < 0.5:
                with suppress(BadInput):
                    evening.do(refusal.fixes[0].command)
        each_step(evening)
    return evening
