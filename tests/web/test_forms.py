"""Bad input, limits, repeats, and doing everything without JavaScript."""

import re

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.night import take, validation
from scorekeeper.night.commands import Command
from scorekeeper.web.screens import SCREENS
from tests.support.examples import THROUGH_THE_APP
from tests.support.phone import Phone, words

HOSTILE = ["<script>alert(1)</script>", '"><img src=x onerror=1>', "{{7*7}} {t.x} %s", "</svg><!--tap-->"]


def every_screen(phone):
    ann, paths = next(iter(phone.ids.values())), [screen.path() for screen in SCREENS.values()]
    causes = [f"/give?cause={cause}&giver={ann}" for cause in ("three", "order", "slow-clear", "waterfall", "chug")]
    asked = ["/referee?top=8&play=8+8+8", "/referee?ask=turn&turns=8&turns=8", "/referee?ask=swap&hand=A+K+9&gave=9"]
    return {path: phone.screen(path) for path in [*(f"{path}?id={ann}" for path in paths), *causes, *asked]}


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("Ann, Bob", "3 to 30"),
        ("Ann,Bob, ann ", "“Ann” and “ann”"),
        ("Ann,Bob," + "x" * 41, "at most 40"),
        ("", "3 to 30"),
    ],
)
def test_a_bad_start_keeps_the_typed_names_beside_the_reason(app, players, cause):
    phone = Phone(app)
    response = phone.post("/", players=players, rules="standard")
    assert response.status_code == 422
    assert f"{players}</textarea>" in response.text and cause in response.text
    assert "/n/" not in phone.get("/").text


def test_a_double_tap_on_start_makes_one_night(app):
    phone = Phone(app)
    assert len({phone.start(tap="page-1").night for _ in range(2)}) == 1


def test_a_resent_tap_changes_nothing_even_after_it_was_undone(host):
    first = host.tap("Drink", cause="social", tap="same")
    host.tap("Undo", action=first["stored"])
    again = host.tap("Drink", cause="social", tap="same")
    assert (again["stored"], again["seq"]) == (first["stored"], 3)


def test_a_tap_that_was_counted_once_stays_so_when_resent(app, host):
    guest = Phone(app).join(host.link())
    first = host.tap("Drink", cause="social")
    assert guest.tap("Drink", cause="social", tap="echo")["status"] == "same"
    assert guest.tap("Drink", cause="social")["status"] == "saved"  # One phone saw two, so there were two.
    host.tap("Undo", action=first["stored"])
    assert guest.tap("Drink", cause="social", tap="echo")["status"] == "same"


def test_drinks_are_matched_by_when_they_were_tapped(app, host):
    guest = Phone(app).join(host.link())
    host.tap("Drink", cause="social", age=60_000)
    assert [guest.tap("Drink", cause="social", age=age)["status"] for age in (0, 58_000)] == ["saved", "same"]


def test_a_night_runs_without_javascript(host):
    for name in ("Cat", "Ann", "Dan"):
        assert host.press("", f"{name} is out").status_code == 303
    assert "Record Bob as 1st in round 2" in host.press("", "Bob is out").text
    assert "Put it back" in host.press("", "Undo Dan’s 3rd place").text
    host.press("/history", "Put back")
    host.press("/drinks", "Add a drink for Ann")
    host.press("/players", "Add", names="Eve")
    said = host.press("/house-rules", "Save the house rules", **{"set.drinks": "no", "set.decks": "2"}).text
    assert "A cheat is now demoted" in said and "redeal" in said
    assert host.press("/more", "End the night").location.endswith("/recap")
    assert [row[1:3] for row in host.rows()] == [["Cat", "3"], ["Ann", "2"], ["Dan", "1"], ["Bob", "0"], ["Eve", "0"]]


@pytest.mark.parametrize(
    ("path", "button", "typed", "cause"),
    [
        ("/players", "Add", {"names": "BOB"}, "already at the table"),
        ("/players", "Rename", {"name": "b o b"}, "same name"),
        ("/players", "Save", {"limit": "a few"}, "whole number"),
        ("/made-rules", "Make the rule", {"text": "x" * 281}, "at most 280"),
        ("/give?cause=slow-clear", "Record", {"amount": "100"}, "1 to 99"),
        ("/house-rules", "Save the house rules", {"own_titles": "King, Fool"}, "list of 3 to 30"),
    ],
)
def test_a_refusal_stands_beside_its_field_with_the_text_kept(host, path, button, typed, cause):
    before = host.export()
    response = host.press(path, button, **typed)
    form = next(form for form in response.text.split("<form") if 'class="problem"' in form)
    assert response.status_code == 422
    assert cause in form and all(value in form for value in typed.values())
    assert host.export() == before


def test_nothing_is_stored_that_could_not_be_read_back(host):
    assert "out of range" in host.tap("Overrule", ruling="9" * 30)["say"]
    assert len(host.history()) == 1


def test_requests_and_new_nights_are_limited(app, host):
    response = host.post(host.night, do="AddPlayers", names="x" * 70_000)
    assert (response.status_code, "64 KB" in response.text) == (413, True)
    assert host.upload(b" " * (26 << 20)).status_code == 413
    responses = [host.post("/", players="Al,Bo,Cy", rules="classic", crew="separate") for _ in range(60)]
    assert [response.status_code for response in responses] == [303] * 59 + [429]
    assert "60 new nights" in responses[-1].text and "Al,Bo,Cy" in responses[-1].text


def test_a_full_night_can_still_be_undone_ended_and_exported(host, monkeypatch):
    monkeypatch.setattr(validation, "MAX_ROUNDS", 1)
    host.play("Ann Bob Cat Dan")
    assert "at most 1 rounds" in host.tap("InsertRound", before=host.round, order=[*host.ids.values()])["say"]
    monkeypatch.setattr(take, "MAX_EVENTS", 4)
    assert "at most 4 events" in host.tap("Drink", cause="social")["say"]
    assert [host.tap("Undo", action=4)["status"], host.tap("End")["status"]] == ["saved", "saved"]
    assert host.export().count(b'"seq"') == 6


def test_a_crew_holds_two_hundred(host):
    for batch in range(8):
        reply = host.tap("AddPlayers", names=",".join(f"P{batch}-{n}" for n in range(25)))
        for name, player in host.ids.items():
            if name.startswith("P"):
                host.tap("Leave", player=player)
    assert reply["say"] == "A crew holds at most 200 players."


def test_names_titles_and_rules_stay_text_on_every_screen(app):
    host = Phone(app).start(",".join(HOSTILE))
    ids = list(host.ids.values())
    host.tap("ChangeSettings", own_titles=",".join([*HOSTILE, "<b>"]))
    host.tap("InsertRound", before=host.round, order=ids)
    host.tap("MakeRule", maker=ids[0], text=" ".join(HOSTILE), anyway=1)
    host.tap("ShowRuling", question="ask=turn&turns=8&turns=8")
    host.tap("Drink", cause="social")
    host.post(f"{host.night}/who", player=ids[0])
    crew = {path: host.page(host.crew + path) for path in ("", "/again", "/manage", f"/player/{ids[0]}")}
    for path, page in (every_screen(host) | crew | {"/": host.page("/")}).items():
        assert not page.css("script:not([src^='/static/']), [onerror]"), path
    assert all(name in host.text() for name in HOSTILE)
    assert b"<script>" not in next(host.get(f"{host.night}/stream/table").response)


def test_with_drinks_off_and_clean_titles_the_whole_night_suits_a_family(host):
    host.play(*["Ann Bob Cat Dan"] * 3)
    host.press("/made-rules", "Make the rule", text="No pointing")
    for cause in ("social", "chug", "plain", "waterfall"):
        host.tap("Drink", cause=cause, players=host.ids["Bob"])
    host.tap("SetDrinking", player=host.ids["Cat"], limit=3)
    host.post(f"{host.night}/who", player=host.ids["Bob"])
    host.tap("ChangeSettings", changes=["drinks=no", "titles=clean"])
    host.press("/made-rules", "Bob broke it 1 mark")
    texts = {path: words(page.body).replace("Drinks? ", "") for path, page in every_screen(host).items()}
    for path, text in texts.items():
        text = text.replace("Penalties are drinks.", "") if "house-rules" in path else text
        assert not re.findall("drink|drank|beer|chug|waterfall|toast|asshole|bitch", text, re.I), path


def test_every_screen_draws_with_two_players_with_none_and_after_the_end(host):
    host.play("Ann Bob Cat Dan")
    for name, player in host.ids.items():
        host.tap("Leave", player=player)
        if name in ("Bob", "Dan"):
            assert every_screen(host) and "waits for a third player" in host.text("/details")
    host.tap("End")
    assert all("The night has ended" in words(page.body) for page in every_screen(host).values())


JUNK = [
    "",
    "0",
    "1",
    "2",
    "-1",
    "9" * 30,
    "²",
    "\x00",
    "*",
    "*=9",
    "A",
    "K K",
    "top=K",
    "drinks=no",
    "order",
    "turn",
    "swap",
]
KEYS = ["play:K", "play:=2", "turn:play", "turn:back", "seat:2", "top:*", "giver:president", "gave:2", "under:more"]
QUERY = "ask rules set decks players top under play seats turns by giver hand gave key upto id cause"


@THROUGH_THE_APP
@given(st.randoms(use_true_random=True), st.text(max_size=8))
def test_no_form_or_query_crashes_the_server(host, random, text):
    values = [*JUNK, *KEYS, text, host.round, *host.ids.values()]
    for command in Command.__subclasses__():
        fields = {
            field.name: random.choice(values) for field in msgspec.structs.fields(command) if random.random() < 0.7
        }
        if command.__name__ not in ("End", "Leave"):
            assert host.tap(command.__name__, **fields)["status"] in ("saved", "same", "refused")
    query = {name: random.choice(values) for name in random.sample(QUERY.split(), 3)}
    for path in ("/referee", "/rulebook", *(host.night + screen.path() for screen in SCREENS.values())):
        assert host.get(path, query_string=query).status_code in (200, 404, 422)


def test_a_redeal_says_that_it_lifts_a_demotion_and_offers_it_again(host):
    host.tap("Demote", round=host.round, player=host.ids["Ann"])
    reply = host.tap("Redeal", round=host.round)
    assert reply["say"] == "The round was redealt. That lifts the demotion of Ann."
    assert host.tap(**dict(reply["fixes"][0][1]))["say"] == "Ann was demoted."
