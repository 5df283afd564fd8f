"""Inventing a rule, naming the set, playing by it again, and opening it on another server."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.rules.settings import FIRST_PRESETS
from tests.support.forking import ForkedServer


def test_a_rule_is_invented_named_played_again_and_sent_to_another_server(new_phone, host, tmp_path):
    page = host.follow("More").follow("House rules").page
    page.get_by_text("Invent a rule").click()
    page.get_by_role("radio", name="J", exact=True).check()
    page.get_by_role("radio", name="Turn the order").check()
    host.tap("Add the rule").shows("only where 2s are ordinary", "#held")
    host.tap("Change both").shows("Jacks turn the order", "#differences").shows("2s are ordinary", "#differences")
    page.get_by_role("radio", name="7", exact=True).check()
    page.get_by_role("textbox", name="The rule, in words").fill("Pass a card left")
    host.tap("Add the rule").shows("7s: “Pass a card left”", "#differences").saved()
    expect(page.locator("#differences")).not_to_contain_text("7s turn")

    host.follow("Name and send").page.get_by_role("textbox", name="Name these rules").fill("Friday Rules")
    link = host.save("Keep them").scan()
    host.follow("Back to the game").follow("More").save("End the night").save("Play again")
    host.follow("More").follow("Rulebook").shows("Friday Rules in a minute").shows("Pass a card left", ".primer")

    with ForkedServer(tmp_path) as second:
        friend = new_phone(second.url)
        friend.page.goto(second.url)
        friend.page.get_by_role("textbox", name="Join code").fill(link)
        friend.save("Join").shows("Jacks turn the order").follow("Start a night")
        expect(friend.page.get_by_role("radio", name="Friday Rules")).to_be_checked()
        friend.page.get_by_role("textbox", name="Players").fill("Eve, Flo, Gus")
        friend.save("Start the night").follow("More").follow("House rules")
        friend.shows("Friday Rules", "#ours").shows("Pass a card left", "#differences")


def test_search_narrows_the_settings_as_it_is_typed_and_stays_through_a_change(host):
    page = host.open("/house-rules").page
    page.get_by_role("searchbox", name="Find a rule").fill("wild")
    expect(page.get_by_text("How many decks?").first).to_be_hidden()
    page.get_by_role("radio", name="never 2s").check()
    host.tap("Save the house rules").shows("never 2s", "#differences").saved()
    expect(page.get_by_role("radio", name="never 2s")).to_be_checked()
    page.get_by_role("searchbox", name="Find a rule").fill("")
    expect(page.get_by_text("How many decks?").first).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_rulebook_prints_on_two_pages(new_phone, paper):
    phone = new_phone()
    for preset in FIRST_PRESETS:
        phone.page.goto(f"{phone.url}/rulebook?rules={preset}")
        printed = phone.page.pdf(format=paper, margin=dict.fromkeys(["top", "bottom", "left", "right"], "15mm"))
        assert len(re.findall(rb"/Type /Page\b", printed)) in (1, 2), preset
