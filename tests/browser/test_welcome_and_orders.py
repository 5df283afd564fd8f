"""A guest's first minute, and orders that are tapped in."""

from playwright.sync_api import expect


def test_a_new_guest_adds_themselves_and_the_phone_is_theirs(host, guest):
    host.play("Ann Bob Cat Dan")
    guest.open("/welcome").is_at_round(2).follow("Add me").page.get_by_label("Your name").fill("Eve")
    guest.save("Add").follow("Table").is_at_round(2).shows("Eve, you’re in the next round.")
    expect(guest.page.get_by_role("link", name="Add me")).to_have_count(0)


def test_saying_who_you_are_with_no_signal_stays_on_the_welcome(guest):
    guest.open("/welcome").page.context.set_offline(True)
    guest.tap("I’m Bob").shows("needs the connection", "#toast").shows("Which player are you?")


def test_an_order_outlives_a_live_change_a_reload_and_back(host, guest):
    host.open("/forgotten").tap("Cat was first", "Ann was last").shows("The other 2 will share 2nd and 3rd")
    guest.tap("Social").saved()
    host.shows("Social", "#spoken").page.reload()
    host.follow("Standings").page.go_back()
    host.save("Add the round").shows("1 Cat Sharing 2nd and 3rd: Bob, Dan 4 Ann")


def test_on_a_slow_line_a_second_name_waits_for_the_first_and_takes_the_next_place(host):
    held = []
    host.open("/forgotten").page.route("**/forgotten?*tapped=*", lambda route: held.append(route), times=1)
    host.tap("Cat was first", "Ann was first")
    held[-1].continue_()
    host.save("Add the round").shows("1 Cat Sharing 2nd and 3rd: Bob, Dan 4 Ann")


def test_on_a_slow_line_saving_waits_for_the_name_that_was_tapped_before_it(host):
    held = []
    host.open("/pecking-order").page.route("**/pecking-order?*", lambda route: held.append(route), times=1)
    host.tap("1st", "Dan", "Save the pecking order")
    held[-1].continue_()
    assert host.is_at_round(1).seats()[0] == "Dan President"


def test_the_names_keep_still_when_one_is_tapped(new_phone):
    host = new_phone(size=(320, 568)).hosting().open("/seats")
    before = host.page.locator(".names").bounding_box()
    host.tap("Bob").shows("Who sits 2nd?")
    assert host.page.locator(".names").bounding_box() == before
