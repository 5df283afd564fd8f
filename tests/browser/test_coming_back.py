"""A crew's later nights, with nobody scanning or typing a code twice."""

import re

from playwright.sync_api import expect


def comes_along(host, *phones):
    host.night = host.is_at_round(1).page.url
    for phone in phones:
        phone.page.wait_for_url(re.compile(f"^{re.escape(host.night)}(/board)?$"))
        phone.night = host.night
        phone.is_live()


def end(host):
    return host.follow("More").save("End the night")


def test_a_phone_stays_while_it_has_a_tap_waiting_and_may_come_back_to_read(new_phone, host):
    guest, first = new_phone().join(host), host.night
    end(host)
    guest.leave_waiting(do="Drink", cause="social").page.reload()
    guest.shows("has ended", "#held")
    host.save("Play again")
    guest.shows("Go on to the next night").is_live()
    assert guest.page.url == first
    comes_along(host, guest.tap(re.compile("^Discard")))
    guest.page.goto(f"{first}/recap")
    guest.is_live().follow("More").is_live()
    assert guest.page.url == f"{first}/more"


def test_a_link_is_copied_on_plain_http_and_shared_where_there_is_a_sheet(host):
    page = host.follow("Invite").page
    assert page.evaluate("navigator.clipboard") is None
    expect(host.button("Share the watch link")).to_be_hidden()
    link = page.get_by_role("link", name="Watch link").get_attribute("href")
    host.tap("Copy the watch link").shows("copied", "#toast")
    page.goto(host.url)
    page.get_by_role("textbox", name="Join code").press("Control+v")
    expect(page.get_by_role("textbox", name="Join code")).to_have_value(link)
    page.add_init_script("navigator.share = async (what) => (window.shared = what.url)")
    assert host.open("/invite").tap("Share the watch link").page.evaluate("window.shared") == link
