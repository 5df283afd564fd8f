"""One dispute of each kind."""

import re

from playwright.sync_api import expect

from tests.support.handset import cards


def test_is_it_legal_what_beats_it_and_how_we_play_it(new_phone):
    host = new_phone().hosting(preset="classic")
    host.taps = 0
    cards(host.follow("Referee"), "Top", "5 5").shows("What beats two 5s?", "#verdict")
    expect(host.page.locator(".answers li")).to_have_text(["2", "55", "666", "6666"])
    cards(host, "Play", "4 4 4").shows("Not legal", "#verdict").shows("Three 4s cannot go on two 5s", "#verdict")
    assert host.taps == 6
    host.shows("Presets that play this way: 87C Style.").page.reload()
    link = host.page.get_by_role("link", name="Link to this ruling").get_attribute("href")
    host.tap("Adopt", within=host.page.get_by_role("listitem").filter(has_text="Any bigger set wins"))
    host.shows("Three 4s can go on two 5s", "#verdict").follow("Read the rule").shows("Any bigger set wins", ":target")
    host.page.goto(host.url + link)
    host.shows("Not legal", "#verdict").shows("have since changed")


def test_quick_keys_on_a_slow_link_are_all_counted(guest, wifi):
    guest.follow("Referee")
    wifi.delay = 0.15
    cards(cards(guest, "Top", "8 8"), "Play", "8 8").shows("That is a social. The pile clears", "#verdict")
    guest.tap("Record the social").saved()
    assert set(guest.column("Drinks").values()) == {1}


def test_whose_turn_is_it_on_the_real_seats_shown_to_the_table_and_overruled(host, guest):
    host.play("Ann Bob Cat Dan").out("Cat").saved().follow("Referee").follow("Whose turn?")
    cards(host, "Cards", "8").tap("Play").shows("It is Bob’s turn.", "#verdict")
    host.tap(re.compile("^Dan"))
    cards(host, "Cards", "9").tap("Play").shows("It is Bob’s turn, not Dan’s.", "#verdict").tap("Step back")
    cards(host, "Cards", "8").tap("Play").shows("Dan is skipped. It is Ann’s turn. Dan drinks.", "#verdict")
    host.tap("Record Dan’s drink", "Show the table")
    guest.shows("Dan is skipped", "#moment").follow("Latest ruling").tap("Overrule").open("/history").shows(
        "The table overruled the referee"
    )
    assert guest.column("Drinks")["Dan"] == 1


def test_was_the_swap_fair_and_the_penalty_is_one_tap(host):
    host.play("Ann Bob Cat Dan").follow("Referee").follow("Fair swap?")
    cards(host, "Hand", "A A K 9").shows("owes K", "#verdict").shows("Protected: AA", "#verdict")
    cards(host, "Gave", "9").shows("Show more of the hand", "#verdict")
    expect(host.button("Dan chugs")).to_have_count(0)
    host.tap("That is the whole hand").shows("Not fair", "#verdict").tap("Dan chugs")
    assert host.open("/tally").table("Totals")["Dan"]["Chugs"] == "1"


def test_half_of_a_two_card_swap_is_not_called_unfair_but_can_still_be_punished(new_phone):
    host = new_phone().hosting(preset="classic").play("Ann Bob Cat Dan").follow("Referee").follow("Fair swap?")
    cards(cards(host, "Hand", "A K 9"), "Gave", "A").shows("One card short", "#verdict")
    expect(host.button("Demote Dan")).to_be_visible()
    cards(host, "Gave", "K").shows("Giving A K is fair", "#verdict")


def test_with_no_night_a_joker_can_be_called_and_the_rulebook_read(new_phone):
    phone = new_phone()
    phone.page.goto(f"{phone.url}/referee")
    cards(cards(phone, "Top", "9"), "Play", "Joker").shows("this game has none", "#verdict")
    phone.follow("Try it").tap("Joker as 9").shows("The match skips the next player", "#verdict")
    phone.follow("Rulebook").follow("87C Style").shows("Our ruling")


def test_a_suit_is_asked_for_in_the_verdict_and_a_revolution_is_marked_in_one_tap(new_phone):
    host = new_phone().hosting(preset="tycoon").follow("Referee")
    cards(cards(host, "Top", "Joker"), "Play", "3").shows("Which suit?", "#verdict")
    host.tap("Spades").shows("The 3♠ beats a lone joker.", "#verdict").follow("Start again")
    cards(host, "Play", "9 9 9 9").shows("That is a revolution", "#verdict").tap("Mark a revolution")
    host.shows("A revolution is on", "#verdict")
    cards(cards(host, "Top", "9"), "Play", "5").shows("One 5 can go on one 9", "#verdict")


def test_adopting_from_a_shown_ruling_changes_the_verdict_on_screen(new_phone):
    host = new_phone().hosting(preset="classic").open("/referee?top=K&play=4").tap("Show the table").saved()
    link = host.page.get_by_role("link", name="Link to this ruling").get_attribute("href")
    host.page.goto(host.url + link)
    host.tap("Adopt", within=host.page.get_by_role("listitem").filter(has_text="4s go on any set"))
    host.shows("the top is still one king", "#verdict")


def test_a_long_verdict_is_not_clipped(host):
    host.open("/referee?ask=turn&turns=8&turns=8+out").shows("Cat drinks.", "#verdict")
    assert host.page.locator("#verdict").evaluate("box => box.scrollHeight <= box.clientHeight")
