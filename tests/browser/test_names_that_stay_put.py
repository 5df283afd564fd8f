"""The accessible names that scripts and screen readers rely on: each is on one element, with scripts or without."""

import re

import pytest
from playwright.sync_api import expect


def has(where, role, *names):
    for name in names:
        expect(where.get_by_role(role, name=name, exact=True), f"{role} {name}").to_have_count(1)


def go(phone, role, name):
    """A plain form loads a page where a script would not, so each step waits for what it needs instead."""
    phone.press(phone.page.get_by_role(role, name=name, exact=True))


def is_in_a_night(page):
    has(page, "link", "Table", "Referee", "Drinks", "Standings", "Invite", "More")
    has(page, "button", re.compile("^Undo"))


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without"])
def test_the_names_that_stay_put(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts)
    page = phone.page
    page.goto(phone.url)
    has(page, "textbox", "Players", "Join code")
    has(page, "radio", "Classic Scum", "87C Style", "President")
    has(page, "button", "Start the night", "Join")

    phone.start()
    has(page, "heading", "Round 1")
    has(page, "button", "Ann is out", "Bob is out", "Cat is out", "Dan is out")
    for name in ("Lost track", "Bob was first", "Ann was last"):
        go(phone, "button", name)
    has(page, "heading", "Round 2")
    expect(page.get_by_role("region", name="Before this round")).to_contain_text(re.compile("Ann deals.*Ann gives Bob"))
    seats = page.get_by_role("list", name="Seats").get_by_role("listitem")
    expect(seats.first).to_contain_text(re.compile(r"Bob\s+President"))
    is_in_a_night(page)

    for link, names in {
        "Drinks": {"button": ["Add a drink for Ann", "Social"]},
        "Referee": {"link": ["Legal?", "Whose turn?"], "group": ["Top", "Play"]},
        "Fair swap?": {"group": ["Hand", "Gave"]},
        "Standings": {
            "table": ["Standings"],
            "columnheader": ["Player", "Points", "President", "Streak", "Drinks"],
            "link": ["Recap", "Download JSON", "Download CSV"],
        },
        "Invite": {"img": ["QR code"], "link": ["Join link", "Watch link"]},
        "More": {"button": ["End the night"]},
    }.items():
        go(phone, "link", link)
        for role, each in names.items():
            has(page, role, *each)
        is_in_a_night(page)

    phone.save("End the night").page.goto(phone.url)
    has(page, "button", "Play again")
