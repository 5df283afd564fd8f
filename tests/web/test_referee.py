"""The referee's links and offers keep their meaning while the night moves on."""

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
    assert [words(effect.css_first("p")) for effect in effects] == ["Cat is skipped.", "It is Dan’s turn."]
    links = [effect.css_first("a").attributes["href"].partition("#") for effect in effects]
    rules = [words(host.page(path).css_first(f"#{entry}")) for path, _, entry in links]
    assert rules[0] == "A match skips the next player."
    assert rules[1].startswith("Turns go clockwise.")
