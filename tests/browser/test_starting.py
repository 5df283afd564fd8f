"""Typing the names, and coming in by a link."""

import pytest
from playwright.sync_api import expect


def test_a_list_that_was_shown_while_it_was_typed_starts_with_no_extra_tap(new_phone):
    phone = new_phone()
    phone.page.goto(phone.url)
    phone.page.get_by_role("textbox", name="Players").press_sequentially("Ann, Bob and Cat")
    names = phone.page.get_by_role("list", name="Names as read").get_by_role("listitem")
    expect(names).to_have_text(["Ann", "Bob", "Cat"])
    phone.save("Start the night").is_at_round(1)


@pytest.mark.parametrize("scripts", [True, False])
def test_opening_a_join_link_lands_in_the_night(new_phone, host, scripts):
    assert new_phone(java_script_enabled=scripts).join(host).is_at_round(1).night == host.night
