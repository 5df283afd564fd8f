"""Whole evenings on a phone-sized screen, over plain HTTP."""

import re
from collections import Counter

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.handset import BOUNCE_MS


@pytest.mark.parametrize(
    ("preset", "bottom"), [("Classic Scum", "Asshole"), ("87C Style", "Asshole"), ("President", "Scum")]
)
def test_five_rounds_with_a_newcomer_a_leaver_an_undo_a_correction_and_a_restart(new_phone, server, preset, bottom):
    host = new_phone().start("Ann\n\n Bob;Cat , Dan\nEve,Flo", preset)
    assert not host.page.evaluate("isSecureContext")
    host.taps = 0
    host.play("Ann Bob Cat Dan Eve Flo").shows(f"Ann is President and Flo is {bottom}.", "#spoken")
    assert host.taps == 5
    host.play("Bob Ann Dan Cat Flo Eve").shows("Flo’s 5th place", "#undo").undo().is_at_round(2).out("Eve").is_at_round(
        3
    )
    host.page.wait_for_timeout(BOUNCE_MS)
    host.follow("Details").follow("Players").page.get_by_label("Add a player").fill("Gus")
    host.tap("Add", "The cards are not dealt yet").saved().follow("Table")
    assert host.seats()[0] == "Bob President" and host.seats()[-1] == f"Gus {bottom}"
    host.play("Cat Gus Bob Ann Eve Dan Flo")
    host.follow("Details").follow("Players").page.locator("summary", has_text="Flo").click()
    host.tap("Remove").saved().follow("Table").out("Gus").saved()
    server.kill()
    host.out("Dan")
    server.start()
    host.out("Eve", "Ann", "Bob").is_at_round(5).page.wait_for_timeout(BOUNCE_MS)
    host.hurry().play("Ann Bob Gus Cat Eve Dan").follow("More").follow("Past rounds").follow("Correct round 1")
    host.put("Bob", "1st")
    host.save("Save the correction").shows("1 Bob 2 Ann 3 Cat 4 Dan 5 Eve 6 Flo")
    rounds = [
        "Bob Ann Cat Dan Eve Flo",
        "Bob Ann Dan Cat Eve Flo",
        "Cat Gus Bob Ann Eve Dan Flo",
        "Gus Dan Eve Ann Bob Cat",
        "Ann Bob Gus Cat Eve Dan",
    ]
    expected = Counter()
    for names in map(str.split, rounds):
        for place, name in enumerate(names):
            expected[name] += max(2 - place, 0) if preset == "President" else len(names) - 1 - place
    assert host.column("Points") == expected
    guest = new_phone()
    guest.page.goto(host.follow("Invite").scan())
    guest.shows("Which player are you?").follow("Table").is_at_round(6).follow("Details").shows("Streak 1", "#sheet")


def test_bouncing_and_tapping_every_name_never_start_the_next_round(host):
    host.lingering().out("Ann", "Bob")
    host.button("Cat is out").dblclick()
    host.is_at_round(2).seat("Dan").click(force=True)
    host.shows("Yes, Dan was 4th", "#toast").hurry().out("Dan").shows("Yes, Dan was last", "#toast")
    expect(host.page.locator("#ring [data-place]")).to_have_count(0)
    host.tap("Record Dan as 1st in round 2").saved().shows_place("Dan", 1)


def test_a_seven_player_87c_evening_through_every_cause(new_phone):
    names = ["Ann", "Bob", "Cat", "Dan", "Eve", "Flo", "Gus"]
    host, owed, given = new_phone(), Counter(), Counter()
    host.page.goto(host.url)
    host.page.get_by_role("radio", name="87C Style").check()
    host.page.get_by_label("Anyone not drinking?").fill("eve")
    host.page.get_by_role("textbox", name="Players").fill(", ".join(names))
    host.night = host.save("Start the night").page.url

    def record(most_taps, action, **amounts):
        host.open("/drinks").taps = 0
        action()
        assert host.saved().taps <= most_taps
        owed.update(amounts)

    def make_rule(exempt, penalty):
        host.shows("earns a new rule!", "#moment").page.get_by_role("link", name="make your rule").click()
        host.page.get_by_role("textbox", name="The rule").fill(f"Rule of {penalty}")
        host.page.get_by_label("Penalty").fill(str(penalty))
        host.page.get_by_role("radio", name=exempt).check()
        host.save("Make the rule").follow("Details").shows(f"Rule of {penalty}", "#sheet").open()

    def hand_out_a_three():
        host.follow("3s").page.get_by_role("radio", name="Ann").check()
        host.taps += 1
        host.tap("Add a drink for Cat")

    def slow_clear():
        host.follow("Slow clear")
        host.page.locator(".counter").click(click_count=4)
        host.save("Record")

    def breaks(rule, label):
        return lambda: host.follow("2 rules in force").tap(label, within=host.page.get_by_role("region", name=rule))

    record(1, lambda: host.tap("Add a drink for Bob"), Bob=1)
    expect(host.page.get_by_role("link", name="Order")).to_have_count(0)  # Round 1 does not allow one.
    record(1, lambda: host.tap("Add a drink for Eve (counts as a mark)"), Eve=1)
    record(1, lambda: host.tap("Social"), **dict.fromkeys(names, 1))
    record(3, hand_out_a_three, Cat=1)
    record(3, lambda: host.follow("Pass or skip").tap("Add a drink for Dan"), Dan=1)
    host.open().play(*["Ann Bob Cat Dan Eve Flo Gus"] * 2).shows("1 more for a rule", "#moment")
    host.play("Ann Bob Cat Dan Eve Flo Gus")
    make_rule("Whoever is President", 2)
    record(3, lambda: host.follow("Order").follow("Dan").save("3 drinks for Flo"), Flo=3)
    record(3, lambda: host.follow("Order").follow("Gus").shows("only while dealing").save("2 marks for Eve"), Eve=2)
    given.update(Ann=1, Dan=3, Gus=2)
    record(3, slow_clear, Gus=4)
    record(3, lambda: host.follow("Other").follow("Waterfall").save("Record reversed"), Eve=1)
    record(3, lambda: host.follow("Other").follow("Chug").save("Gus chugs"))
    host.open().play(*["Bob Ann Cat Dan Eve Flo Gus"] * 3)
    make_rule("Bob in person", 5)
    host.play("Cat Bob Ann Dan Eve Flo Gus")
    record(3, breaks("Rule of 2", "Ann broke it 2 drinks"), Ann=2)
    record(3, breaks("Rule of 5", "Cat broke it 5 drinks"), Cat=5)
    record(
        3,
        lambda: (
            breaks("Rule of 2", "Cat broke it exempt")(),
            host.shows("Cat is exempt", "#held").tap(re.compile("^Discard")),
        ),
    )
    record(3, lambda: (breaks("Rule of 5", "Bob broke it exempt")(), host.tap("Record it anyway")), Bob=5)
    host.open("/history").follow("Earlier").tap(
        "Take back", within=host.page.get_by_role("listitem").filter(has_text="for a pass")
    )
    owed.subtract(Dan=1)
    host.open("/rounds").follow("Correct round 5")
    host.put("Gus", "1st")
    host.save("Save the correction").follow("Table").follow("Keep or drop?")
    expect(host.page.get_by_text("took away the streak")).to_be_in_viewport()
    host.tap("Keep this rule").saved()
    expect(host.page.get_by_text("took away the streak")).to_have_count(0)
    totals = host.open("/tally").table("Totals")
    assert {name: [int(n) for n in list(row.values())[1:]] for name, row in totals.items()} == {
        name: [0, owed[name], 0, 0, 0] if name == "Eve" else [owed[name], 0, given[name], int(name == "Gus"), 1]
        for name in names
    }


def test_the_recap_saves_as_a_picture_and_one_tap_plays_again(host):
    host.play("Ann Bob Cat Dan").follow("More").save("End the night").shows("Ann wins", "#recap")
    with host.page.expect_download() as download:
        host.tap("Save as a picture")
    picture = Image.open(download.value.path()).convert("RGB")
    assert picture.width == 1200 and (0xF5, 0xC4, 0x51) in {colour for _, colour in picture.getcolors(1 << 16)}
    host.save("Play again").is_at_round(1)
    assert host.page.url != host.night and len(host.seats()) == 4


def test_a_tv_joins_by_the_watch_code_and_follows_the_night_untouched(new_phone, host):
    tv = new_phone(size=(1920, 1080))
    tv.page.goto(tv.url)
    tv.page.get_by_role("textbox", name="Join code").fill(
        host.follow("Invite").page.locator(".ways-in .code").inner_text()
    )
    tv.save("Join").is_at_round(1)
    host.save("Show the code on the big screen").save(re.compile("watcher$"))
    assert tv.scan() == host.scan()
    host.follow("Table").play("Dan Cat Bob Ann")
    assert tv.is_at_round(2).table("Standings")["Dan"]["Points"] == "3"
    expect(tv.button(re.compile(""))).to_have_count(0)


def test_a_phone_that_says_who_it_is_leads_with_that_player(host):
    host.play("Ann Bob Cat Dan").belongs_to("Dan")
    host.shows("Dan, you’re Asshole, between Cat and Ann. Give Ann your best card. 0 drinks", ".me")
    host.drink("Dan").shows("1 drink", ".me").open("/history").shows("Dan’s phone")


def test_a_suggested_rule_fills_the_box_and_can_be_edited(host):
    host.play(*["Ann Bob Cat Dan"] * 3).follow("Ann, make your rule").page.get_by_label("The rule").fill("Mine")
    host.page.get_by_role("radio", name="No pointing").check()
    host.page.get_by_label("The rule").press_sequentially(" at Bob")
    host.save("Make the rule").shows("Rule: No pointing at Bob", ".rules-note")


def test_house_rules_change_mid_round_and_a_refusal_keeps_the_form(host):
    host.out("Ann").follow("More").follow("House rules")
    for question, answer in (("Are there jokers?", "rank of their own"), ("Which titles?", "Mob")):
        host.page.locator("summary", has_text=question).click()
        host.page.get_by_role("radio", name=answer).check()
    host.tap("Save the house rules").shows("only where 2s are ordinary", "#held")
    host.tap(re.compile("^Discard"))
    host.page.get_by_role("radio", name="never 2s").check()
    host.tap("Save the house rules").shows("applies from the next round", "#toast")
    host.follow("Table").out("Bob", "Cat").shows("Ann is Don and Dan is Rat.").shows("with jokers", ".middle")
