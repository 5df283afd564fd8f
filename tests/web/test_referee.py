"""The referee's links and offers keep their meaning while the night moves on."""

from urllib.parse import urlencode

import pytest

from tests.support.phone import Phone, words


def test_an_old_swap_ruling_still_names_its_player_and_round(app):
    host = Phone(app).start(rules="classic").play("Ann Bob Cat Dan")
    host.press("/referee?ask=swap&hand=A+K+9&gave=9+K", "Show the table")
    link = host.play("Bob Dan Cat Ann").screen("/ruling").css_first('a[href*="/referee?"]').attributes["href"]
    path = link.removeprefix(host.night)
    assert "Demote Ann" not in host.text(path)
    assert "Make Dan last in round 2" in host.press(path, "Demote Dan").text


def test_the_walk_through_keeps_the_seats_that_it_showed(host):
    shown = host.screen("/referee?ask=turn").css_first("[data-source]").attributes["data-source"]
    host.tap("GoOut", round=host.round, player=host.ids["Ann"], place=1)
    assert "Bob leads" in host.text(f"{shown.removeprefix(host.night)}&key=seat:2")


@pytest.mark.parametrize(
    ("swap", "headline", "offers"),
    [
        ("hand=2+2+A+A&gave=K", "✓ Fair", ["Show the table"]),
        ("giver=president&hand=3+4&gave=9", "✓ Fair", ["Show the table"]),
        ("hand=A+A+K&gave=9", "Show more of the hand", []),
        ("hand=A+A+K+9&gave=9&key=whole:toggle", "✕ Not fair", ["Show the table", "Dan chugs"]),
    ],
)
def test_nobody_is_convicted_on_part_of_a_hand(host, swap, headline, offers):
    page = host.play("Ann Bob Cat Dan").screen(f"/referee?ask=swap&{swap}")
    assert words(page.css_first("#verdict h2")) == headline
    assert [words(button) for button in page.css("main .chips form button")] == offers


def test_each_effect_links_to_its_own_rule_in_the_rulebook(host):
    effects = host.screen("/referee?ask=turn&turns=8&turns=8").css("#effects li")
    assert [words(effect.css_first("p")) for effect in effects] == [
        "Cat is skipped.",
        "It is Dan’s turn.",
        "Cat drinks.",
    ]
    links = [effect.css_first("a").attributes["href"].partition("#") for effect in effects]
    rules = [words(host.page(path).css_first(f"#{entry}")) for path, _, entry in links]
    assert rules[0] == "A match skips the next player."
    assert rules[1].startswith("Turns go clockwise.")
    assert rules[2] == "Passing or being skipped costs one drink."


def verdict(phone, path):
    return words(phone.screen(path).css_first("#verdict"))


def shown_link(phone, path):
    phone.press(path, "Show the table")
    return phone.screen("/ruling").css_first('a[href*="/referee?"]').attributes["href"].removeprefix(phone.night)


def test_a_shown_ruling_gives_way_to_a_rule_adopted_from_it(app):
    host = Phone(app).start(rules="classic")
    link = shown_link(host, "/referee?top=5+5&play=4+4+4")
    adopting = host.screen(link).css_first("#opinions form").attributes["action"].removeprefix(host.night)
    host.press(link, "Adopt")
    assert "Three 4s can go on two 5s" in verdict(host, adopting)
    assert "Three 4s cannot go on two 5s" in verdict(host, link)
    assert "Adopt" not in host.text(link)
    assert "Four 4s can go on two 5s" in verdict(host, f"{link}&key=play:4")


def test_a_rule_adopted_once_somebody_is_out_says_when_it_starts(app):
    host, path = Phone(app).start(rules="classic"), "/referee?top=5+5&play=4+4+4"
    host.tap("GoOut", round=host.round, player=host.ids["Ann"], place=1)
    host.press(path, "Adopt")
    assert "From the next round, your table rules the other way." in verdict(host, path)
    assert "Adopted for the next round" in host.text(path)


def test_a_player_just_tapped_out_can_make_their_final_match(host):
    host.play("Ann Bob Cat Dan").tap("GoOut", round=host.round, player=host.ids["Ann"], place=1, sure=1)
    dan_leads = "/referee?ask=turn&key=seat:3&key=play:7&key=turn:play"
    assert "If Ann went out next, tap the cards, then Final play." in verdict(host, dan_leads)
    final_match = f"{dan_leads}&key=was-in:{host.ids['Ann']}&key=play:7&key=turn:out"
    assert "Ann played one 7 and is out" in verdict(host, final_match)
    assert "Bob is skipped" in verdict(host, final_match)


def test_a_final_play_at_the_latest_finishers_seat_is_theirs_unless_the_table_says_otherwise(host):
    host.play("Ann Bob Cat Dan").tap("GoOut", round=host.round, player=host.ids["Ann"], place=1, sure=1)
    dan_leads, final_7 = "/referee?ask=turn&key=seat:3&key=play:7&key=turn:play", "&key=play:7&key=turn:out"
    anns = verdict(host, dan_leads + final_7)
    assert "Ann played one 7 and is out" in anns and "Bob is skipped" in anns
    assert "Bob played one 7 and is out" in verdict(host, f"{dan_leads}{final_7}&key=turn:back&key=seat:2{final_7}")
    assert "Cat is skipped" in verdict(host, f"{dan_leads}&key=play:7&key=turn:play")
    assert "Cat played one 7 and is out" in verdict(host, f"{dan_leads}&key=turn:pass{final_7}")


def test_a_president_who_falls_in_a_walk_takes_no_turn_however_late_the_ruling_is_read(app):
    host, dan_is_out = Phone(app).start(rules="tycoon"), "/referee?ask=turn&turns=5+out"
    assert "stops" not in verdict(host, dan_is_out)
    fallen = "Ann was not first again, so stops and comes last. It is Bob’s turn."
    assert fallen in verdict(host.play("Ann Bob Cat Dan"), dan_is_out)
    assert "stops" not in verdict(host, "/referee?ask=turn&turns=5&turns=6+out&turns=7+out")
    link = shown_link(host, dan_is_out)
    assert fallen in verdict(host.play(*["Ann Bob Cat Dan"] * 2), link)
    assert host.screen("/rulebook").css_first("#fall")


def test_a_player_demoted_by_a_foul_makes_nobody_fall(app):
    host = Phone(app).start(rules="daifugo").play("Ann Bob Cat Dan")
    assert "is demoted. It is Ann’s turn." in verdict(host, "/referee?ask=turn&turns=2+out")


def test_adopting_a_power_names_and_changes_only_that_power(app):
    host, path = Phone(app).start(rules="tycoon"), "/referee?top=K&play=4"
    host.tap("GoOut", round=host.round, player=host.ids["Ann"], place=1)
    host.tap("InventRule", rank="9", power="reverse")
    assert "8s" not in words(host.screen(path).css_first("#opinions"))
    host.press(path, "Adopt")
    assert "Adopted for the next round" in host.text(path)
    assert [words(rule)[:2] for rule in host.screen("/house-rules").css("[id^=invented-]")] == ["4s", "8s", "9s"]


def test_an_opinion_that_takes_a_power_away_says_which(app):
    opinions = words(Phone(app).start(rules="college").screen("/referee?top=K&play=4").css_first("#opinions"))
    assert "Drop the rule “4s go on any set of their size" in opinions and "drink" not in opinions


@pytest.mark.parametrize("earlier", [(), ("Ann Bob Cat Dan",)])
def test_a_swap_checked_after_its_round_follows_a_pecking_order_set_by_hand(app, earlier):
    host = Phone(app).start(rules="classic").play(*earlier)
    ids, played = host.ids, host.round
    assert host.tap("Rerank", order=[ids[name] for name in ("Cat", "Dan", "Ann", "Bob")])["status"] == "saved"
    page = host.play("Bob Dan Cat Ann").screen(f"/referee?ask=swap&key=round:{played}")
    assert [words(name) for name in page.css("#givers small")] == ["Bob", "Ann", "Dan", "Cat"]


def test_a_swap_checked_after_its_round_accuses_that_rounds_asshole(app):
    host = Phone(app).start(rules="classic").play("Ann Bob Cat Dan")
    second, path = host.round, "/referee?ask=swap&hand=A+K+9&gave=9+K"
    host.play("Bob Dan Cat Ann")
    assert "Ann’s swap in round 3" in verdict(host, path)
    assert [words(button) for button in host.screen(path).css("#rounds button")] == ["Round 2", "Round 3"]
    assert "Dan’s swap in round 2" in verdict(host, f"{path}&key=round:{second}")
    assert "Make Dan last in round 2" in host.press(f"{path}&key=round:{second}", "Demote Dan").text


def test_there_is_no_ruling_on_a_swap_that_cannot_have_happened(host):
    assert "No swap yet" in verdict(host, "/referee?ask=swap&hand=A+K&gave=K")
    assert "only four in 1 deck" in verdict(host.play("Ann Bob Cat Dan"), "/referee?ask=swap&hand=A+A+A+A+A&gave=A")


def test_a_tried_rule_outlasts_a_new_head_count_but_not_a_new_preset(app):
    phone = Phone(app)
    form = phone.page("/referee?set=sets=bigger-wins&top=5+5&play=4+4+4").css_first("#table-facts")
    kept = urlencode([(field.attributes["name"], field.attributes["value"]) for field in form.css("[type=hidden]")])
    for preset, headline in (("classic", "✓ Legal"), ("standard", "✕ Not legal")):
        assert words(phone.page(f"/referee?{kept}&rules={preset}&players=6").css_first("#verdict h2")) == headline


def test_a_marked_revolution_is_where_the_referee_starts_until_the_round_ends(app):
    host, path = Phone(app).start(rules="tycoon"), "/referee?top=9&play=5"
    assert "Not legal" in verdict(host, path)
    host.press("/referee?play=9+9+9+9", "Mark a revolution")
    assert "One 5 can go on one 9" in verdict(host, path)
    assert "start it, or end it?" in verdict(host, "/referee?top=9+9+9+9")
    link = shown_link(host, path)
    assert "Not legal" in verdict(host.play("Ann Bob Cat Dan"), path)
    assert "One 5 can go on one 9" in verdict(host, link)


@pytest.mark.parametrize(
    ("rules", "path", "offer"),
    [("daifugo", "ask=turn&turns=2+out", "Demote Ann"), ("college", "top=K&play=4", "Record everyone’s drink")],
)
def test_what_a_play_costs_is_offered_in_one_tap(app, rules, path, offer):
    host = Phone(app).start(rules=rules)
    before = host.text("/history")
    host.press(f"/referee?{path}", offer)
    assert host.text("/history") != before


def test_the_keypad_has_only_this_packs_ranks_and_rules(app):
    page = Phone(app).start(rules="german").screen("/referee")
    assert [words(key) for key in page.css("#pad-top .keys button")] == [*"789", "10", *"JQKA★"]
    assert not page.css("#states") and "evolution" not in page.html
