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


def open_seasons(host):
    return host.follow("The crew’s record").follow("Start or close a season")


def test_three_nights_over_two_seasons_with_two_guests_and_a_screen_that_never_rejoin(new_phone, host):
    bob, cat = new_phone().join(host).belongs_to("Bob").is_live(), new_phone().join(host).is_live()
    tv = new_phone(size=(1280, 720)).join(host, "Watch link").is_live()
    open_seasons(host.follow("More")).page.get_by_label("The new season’s name").fill("Spring")
    host.page.get_by_label("Its first night").select_option(index=1)
    host.save("Start a season").open()
    bob.play("Ann Bob Cat Dan")

    end(host.is_at_round(2)).follow("Change who plays").page.get_by_label("Carry over the pecking order").check()
    comes_along(host.save("Start the night"), bob, cat, tv)
    assert cat.seats() == ["Ann President", "Bob Vice President", "Cat Beer Bitch", "Dan Asshole"]
    bob.shows("Bob", ".me")
    cat.play("Ann Cat Bob Dan")

    open_seasons(end(host.is_at_round(2))).save("Close the season").shows("Ann", ".champion")
    host.follow("Start or close a season").save("Start a season").page.goto(host.url)
    comes_along(host.save("Play again"), bob, cat, tv)
    bob.play("Dan Cat Bob Ann")
    tv.shows("Round 2")

    host.follow("More").follow("The crew’s record").shows("Season 2", "[aria-current]")
    assert list(host.table("Season 2")) == ["Dan", "Cat", "Bob", "Ann"]
    assert [row["Points"] for row in host.follow("All time").table("All time").values()] == ["6", "5", "4", "3"]


def test_sorting_a_table_keeps_its_place_with_scripts_or_without(new_phone, host):
    plain = new_phone(java_script_enabled=False).join(host.play("Ann Bob Cat Dan").saved())
    for phone in (host, plain):
        phone.page.goto(f"{host.night}/standings")
        button = phone.button("Longest run")
        button.scroll_into_view_if_needed()
        before = button.bounding_box()
        phone.press(button)
        expect(phone.page.get_by_role("table", name="In the hat").locator("tbody tr").first).to_contain_text("Dan")
        expect(button).to_be_in_viewport()
        assert "by=longest_last_streak" in phone.page.url
        assert phone is plain or button.bounding_box() == before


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
