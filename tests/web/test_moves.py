"""Moving a night between crews, with its host's consent, and taking that back."""

import pytest

from scorekeeper.store.models import CrewRow
from scorekeeper.web.services import services_of
from tests.support.phone import Phone, words
from tests.web.test_crew import points


def press(phone, path, label):
    """`Phone.press` for a page outside the night."""
    night, phone.night = phone.night, ""
    response = phone.press(path, label)
    phone.night = night
    return response


def said(phone, path):
    return words(phone.page(path).body).replace("\u2068", "").replace("\u2069", "")


@pytest.fixture
def friend(app, host):
    """Started a night of their own, which the club's host has joined and asked for."""
    host.post(f"{host.play('Ann Bob Cat Dan').crew}/manage", do="rename", name="Friday Club")
    friend, club_night = Phone(app).start("Bob, Ann, Eve").play("Eve Ann Bob"), host.night
    friend.post(f"{friend.crew}/manage", do="rename", name="Cabin")
    host.join(friend.link()).night = club_night
    assert "Matched by name: Bob and Ann. New to the crew: Eve." in said(host, f"{host.crew}/moves")
    press(host, f"{host.crew}/moves", "Ask its host")
    return friend


@pytest.mark.parametrize("taken_back_by", ["the friend", "the club"])
def test_a_friends_night_moves_with_one_tap_of_theirs_shuts_nobody_out_and_moves_back(app, host, friend, taken_back_by):
    club, cabin, before = host.crew, friend.crew, points(host)
    guest, follower = Phone(app).join(friend.link()), Phone(app).join(friend.crew_link("Crew link"))
    assert "Friday Club asks" in friend.text("/more") and "asks" not in guest.text("/more")
    assert host.post(f"{club}/moves", do="agree", night=friend.night[3:], to=club[3:]).status_code == 422
    press(friend, "/", "Agree")
    assert friend.post(f"{cabin}/moves", do="agree", night=friend.night[3:], to=club[3:]).status_code == 303
    assert points(host) == {"Ann": 4, "Bob": 2, "Cat": 1, "Dan": 0, "Eve": 2}
    assert friend.tap("Drink", cause="social")["status"] == "saved"
    assert guest.play("Ann Eve Bob").rows() == friend.rows() and follower.get(friend.night).status_code == 200
    assert [friend.get(path).status_code for path in (club, host.night, f"{friend.night}/access")] == [404, 404, 403]
    assert "Now in Friday Club" in said(friend, "/") and "have moved" in follower.get(cabin).text
    assert friend.get(f"{cabin}/again").location == f"{cabin}/moves"

    press(*((friend, f"{cabin}/moves") if taken_back_by == "the friend" else (host, f"{club}/moves")), "Move it back")
    assert (points(host), points(friend)) == (before, {"Eve": 3, "Ann": 3, "Bob": 0})
    assert "Cabin" in said(follower, cabin) and follower.get(friend.night).status_code == 404  # It is still running.
    assert guest.tap("End")["status"] == "saved" and "Separate" not in said(host, f"{club}/manage")


def test_a_request_that_is_refused_moves_nothing_and_no_host_can_take_a_night_unasked(app, host, friend):
    club, cabin, night = host.crew, friend.crew, friend.night[3:]
    friend.press("/more", "Say no")
    assert "asks" not in said(friend, "/")
    assert friend.post(f"{cabin}/moves", do="agree", night=night, to=club[3:]).status_code == 422
    assert host.post(f"{club}/moves", do="back", night=night, to=club[3:]).status_code == 422
    stranger = Phone(app).start()
    assert stranger.post(f"{stranger.crew}/moves", do="move", night=night).status_code == 404
    assert friend.crew == cabin


@pytest.mark.parametrize("is_agreed", [True, False])
def test_deleting_the_nights_of_a_move_leaves_no_crew_behind(app, host, friend, is_agreed):
    if is_agreed:
        press(friend, "/", "Agree")
    assert host.post(f"{host.night}/delete").location == "/"
    assert (host if is_agreed else friend).post(f"{friend.night}/delete").location == "/"
    assert services_of(app).database.rows(CrewRow.__table__.select()) == []


def test_a_merge_says_which_name_stays_and_tells_namesakes_apart(host, friend):
    press(friend, "/", "Agree")
    manage = said(host, f"{host.crew}/manage")
    assert "The name that stays" in manage and "Bob counts as Bob" not in manage
    assert "The same Bob as on other nights First entered on" in manage
    press(host, f"{host.crew}/manage", "Separate")
    assert (points(host)["Ann"], points(host)["Ann 2"]) == (3, 1)


def test_moving_back_keeps_a_follower_who_has_since_joined_as_a_player(app, host, friend):
    cabin, link, follower = friend.crew, friend.link(), Phone(app).join(friend.crew_link("Crew link"))
    press(friend, "/", "Agree")
    follower.join(link)
    press(friend, f"{cabin}/moves", "Move it back")
    assert follower.get(f"{friend.night}/players").status_code == 200


def test_a_night_that_can_be_moved_back_is_not_also_asked_for(host, friend):
    cabin, given = friend.crew, friend.night
    friend.play_again()
    host.post(f"{host.crew}/moves", do="move", night=given[3:])
    press(friend, "/", "Agree")
    assert "Move it back" in (page := said(friend, f"{cabin}/moves")) and "Ask its host" not in page


def test_a_standing_invitation_stays_its_own_crews_when_a_night_moves(app, host, friend, wait):
    cabin, link = friend.crew, friend.standing_link("Screen link")
    tv = Phone(app).join(link)
    press(friend, "/", "Agree")
    host.tap("End"), friend.tap("End")
    wait(7 * 24)
    assert tv.get(host.play_again().night).status_code == 404
    host.post(f"{friend.night}/sign-out")
    press(friend, f"{cabin}/moves", "Move it back")
    assert friend.standing_link("Screen link") == link


def test_the_rule_sets_that_a_move_brings_show_in_the_crews_other_nights(host, friend):
    friend.post(f"{friend.night}/rule-set", name="Cabin rules")
    assert "Cabin rules" not in host.text("/rulebook")
    press(friend, "/", "Agree")
    assert "Cabin rules" in host.text("/rulebook")
    press(host, f"{host.crew}/moves", "Move it back")
    assert "Cabin rules" not in host.text("/rulebook")


def test_moving_back_a_crews_only_night_leads_home(host, friend):
    club = host.crew
    press(friend, "/", "Agree")
    host.post(f"{host.night}/delete")
    assert press(host, f"{club}/moves", "Move it back").location == "/"
