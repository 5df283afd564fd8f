"""Phones and screens going along into the next night, and a crew's standing invitation."""

import pytest

from tests.support.phone import Phone, words


def is_in(phone, night):
    return phone.get(night).status_code == 200


def may_record(phone, night):
    return phone.get(f"{night}/players").status_code == 200


def test_phones_and_screens_go_along_in_their_roles_and_the_picked_screen_keeps_the_code(app, host):
    first, ann = host.night, host.ids["Ann"]
    guest, other = Phone(app).join(host.link()), Phone(app).join(host.link("Watch link"))
    tv = Phone(app).join(host.link("Watch link"))
    guest.post(f"{first}/who", player=ann)
    button = host.screen("/pick-screen").css_first("button[name=device]")
    host.post(f"{first}/show-code", device=button.attributes["value"], address=host.base_url)
    host.play_again()
    assert guest.get(f"{first}/next").location == host.night and may_record(guest, host.night)
    assert "Ann" in words(guest.page(host.night).css_first(".me")) and "Ann’s phone" in host.text("/access")
    assert tv.get(f"{first}/board").location == f"{host.night}/board" and not may_record(tv, host.night)
    code = host.link().rpartition("/")[2]
    assert [code in screen.get(f"{host.night}/board").text for screen in (tv, other)] == [True, False]


def test_an_open_stream_is_told_and_a_screen_that_slept_through_a_night_goes_to_the_running_one(app, host):
    tv = Phone(app).join(host.link("Watch link"))
    events = filter(None, tv.get(f"{tv.night}/stream/board").response)
    next(events)
    host.play_again()
    assert (told := next(events)).startswith(b"event: state")
    assert told.endswith(f"event: next\ndata: {host.night}\n\n".encode())
    host.play_again()
    assert tv.get(f"{tv.night}/board").location == f"{host.night}/board"
    host.tap("End")
    assert tv.get(f"{tv.night}/board").status_code == 200


@pytest.mark.parametrize(("hours", "goes_along"), [(5.9, True), (6.1, False)])
@pytest.mark.parametrize("was_ended", [True, False])
def test_a_table_carries_on_for_six_hours(app, host, wait, hours, goes_along, was_ended):
    guest = Phone(app).join(host.link())
    if was_ended:
        host.tap("End")
    wait(hours)
    second = host.post(f"{host.crew}/again", same=host.night[3:], end=host.night[3:]).location
    assert is_in(guest, second) == goes_along
    assert ("Go on to the next night" in guest.text("/recap")) == goes_along
    if was_ended:
        assert ("Go on to the next night" in host.text("/recap")) == goes_along


def test_an_old_nights_code_a_removed_device_and_a_second_table_lead_nowhere(app, host):
    first, crew, link = host.night, host.crew, host.link()
    guest = Phone(app).join(link)
    second = host.play_again().night
    late = Phone(app).join(link)
    assert not is_in(late, second) and late.get(f"{first}/next").location == first
    beside = host.post(f"{crew}/again", new="Xi, Yan, Zed", beside=second[3:]).location
    assert not is_in(guest, beside)
    host.post(f"{beside}/delete")
    host.press("/access", "Remove")
    assert guest.get(f"{first}/next").location == first
    host.tap("End")
    assert not is_in(guest, host.post(f"{crew}/again", same=first[3:]).location)


def test_nobody_is_led_away_from_a_night_that_was_reopened(app, host):
    tv = Phone(app).join(host.link("Watch link"))
    host.play_again().post(tv.night, do="Reopen")
    assert tv.get(f"{tv.night}/board").status_code == 200


def test_a_phone_is_still_its_player_after_a_merge(app, host):
    ids = host.ids
    ids |= host.play_again(new="Annie, Xi, Yan").ids
    guest = Phone(app).join(host.link())
    guest.post(f"{host.night}/who", player=ids["Annie"])
    host.post(f"{host.crew}/manage", do="merge", player=ids["Annie"], same_as=ids["Ann"])
    host.play_again()
    assert guest.page(guest.get(f"{guest.night}/next").location).css_first(".me")


def test_a_standing_invitation_is_off_until_made_and_then_opens_whichever_night_is_running(app, host, wait):
    assert "/join/" not in host.get(f"{host.crew}/invitation").text
    link = host.standing_link()
    guest = Phone(app).join(link)
    assert may_record(guest, host.night) and not is_in(guest, host.crew)
    host.tap("End")
    wait(7 * 24)
    assert not is_in(guest, host.play_again().night)
    assert guest.join(link).night == host.night and host.standing_link() == link


def test_between_nights_a_screen_waits_and_then_opens_every_night_by_itself(app, host, wait):
    host.tap("End")
    tv = Phone(app)
    waiting = tv.get(address := tv.open_link(host.standing_link("Screen link")).location)
    assert "No night is running" in waiting.text and "Ann" not in waiting.text and waiting.headers["Refresh"]
    assert not is_in(tv, host.night)
    second = host.play_again().night
    assert tv.get(address).location == f"{second}/board" and not may_record(tv, second)
    host.tap("End")
    wait(7 * 24)
    host.play_again()
    assert tv.get(f"{second}/board").location == f"{host.night}/board"


def test_a_guest_who_scans_into_last_weeks_unended_night_is_brought_to_tonights(app, host, wait):
    link = host.standing_link()
    last_weeks = Phone(app).join(link)
    wait(7 * 24)
    early = Phone(app).join(link)
    tonight = host.post(f"{host.crew}/again", same=host.night[3:], end=host.night[3:]).location
    assert [is_in(phone, tonight) for phone in (early, last_weeks)] == [True, False]


@pytest.mark.parametrize("action", ["watcher", "switch-off"])
def test_a_replaced_or_switched_off_screen_link_says_so_and_opens_no_further_night(app, host, wait, action):
    link, for_players = host.standing_link("Screen link"), host.standing_link()
    tv = Phone(app).join(link)
    host.tap("End")
    waiting = Phone(app).join(link)
    host.post(f"{host.crew}/invitation", do=action)
    for reply in (Phone(app).open_link(link), waiting.get(waiting.night)):
        assert reply.status_code == 404 and "has been replaced or switched off" in reply.text
    assert Phone(app).open_link(for_players).status_code == (303 if action == "watcher" else 404)
    wait(7)
    assert is_in(tv, host.night) and not is_in(tv, host.play_again().night)


@pytest.mark.parametrize("button", ["Remove", "Sign everyone out"])
def test_putting_out_a_device_that_came_by_the_standing_invitation_replaces_it(app, host, button):
    link = host.standing_link()
    guest = Phone(app).join(link)
    host.play_again().press("/access", button)
    assert guest.open_link(link).status_code == 404 and not is_in(guest, host.night)
    assert guest.join(host.standing_link()).night == host.night


def test_a_removed_device_cannot_come_back_by_a_standing_invitation_that_others_still_use(app, host):
    link = host.standing_link()
    guest = Phone(app).join(host.link())
    host.press("/access", "Remove")
    assert guest.open_link(link).status_code == 403
    host.play_again()
    assert guest.open_link(link).status_code == 403 and Phone(app).join(link).night == host.night


def test_a_replaced_code_says_so_names_nothing_and_counts_as_a_wrong_guess(app, host):
    link, guesser = host.link(), Phone(app)
    host.press("/access", "Replace the join code")
    assert "replaced" not in guesser.post("/join", code="22222222").text
    replies = [guesser.post("/join", code=link) for _ in range(10)]
    assert [reply.status_code for reply in replies] == [404] * 9 + [429]
    assert "has been replaced" in replies[0].text and host.night not in replies[0].text


def test_a_follower_gets_from_any_night_back_to_the_record(app, host):
    follower, both, player = Phone(app), Phone(app).join(host.link()), Phone(app).join(host.link())
    for phone in (follower, both):
        phone.open_link(host.crew_link("Crew link"))
    host.tap("End")
    for screen in ("", "/more", "/recap"):
        pages = [phone.page(host.night + screen) for phone in (follower, both, player)]
        assert [bool(page.css_first(f'a[href="{host.crew}"]')) for page in pages] == [True, True, False]


def test_a_screen_left_on_one_night_opens_the_next_though_a_later_one_was_imported(make_app, app, host, wait):
    tv = Phone(app).join(host.standing_link("Screen link"))
    host.tap("End")
    wait(7 * 24)
    (cabin := Phone(make_app()).start()).tap("End")
    host.upload(cabin.export())
    wait(7 * 24)
    host.play_again()
    assert tv.get(f"{tv.night}/board").location == f"{host.night}/board"


def test_a_table_goes_along_after_a_false_start_that_was_deleted(app, host):
    guest = Phone(app).join(host.link())
    host.post(f"{host.play_again().night}/delete")
    host.night = guest.night
    host.play_again()
    assert guest.get(f"{guest.night}/next").location == host.night


@pytest.fixture
def two_tables(app, host):
    """A guest at the host's table, and one at a second table that was started beside it."""
    first = Phone(app).join(host.link())
    host.night = host.post(f"{host.crew}/again", new="Xi, Yan, Zed", beside=host.night[3:]).location
    return first, Phone(app).join(host.link())


def test_one_table_playing_again_is_not_sent_to_the_other_and_keeps_its_phones(host, two_tables):
    first, second = two_tables
    first.tap("End")
    asked = host.post(f"{host.crew}/again", same=first.night[3:])
    assert asked.status_code == 200 and "A night is still running" in asked.text
    together = host.post(f"{host.crew}/again", same=first.night[3:], end=second.night[3:]).location
    assert is_in(first, together) and is_in(second, together)


def test_sending_play_again_twice_brings_no_other_table_and_strands_nobody(host, two_tables):
    def play_again():
        return host.post(f"{host.crew}/again", same=first.night[3:], tap="once").location

    first, second = two_tables
    first.tap("End"), second.tap("End")
    host.night = play_again()
    assert play_again() == host.night and not is_in(second, host.night)
    first.open_link(host.standing_link())
    host.tap("End")
    assert play_again() == host.night  # By the browser's Back button, hours later.
    assert is_in(first, host.play_again().night)


def test_deleting_a_night_does_not_let_back_a_device_that_was_removed_from_it(app, host):
    poster, guest = host.standing_link(), Phone(app).join(host.link())
    host.play_again().press("/access", "Remove")
    host.post(f"{host.night}/delete")
    host.night = guest.night
    assert not is_in(guest, host.play_again().night) and guest.open_link(poster).status_code == 403
    host.post(f"{guest.night}/delete")
    assert guest.open_link(poster).status_code == 403
    assert is_in(guest.join(host.link()), host.play_again().night)
