"""The referee's links and offers keep their meaning while the night moves on."""

from tests.support.phone import Phone


def test_an_old_swap_ruling_still_names_its_player_and_round(app):
    host = Phone(app).start(rules="classic").play("Ann Bob Cat Dan")
    host.press("/referee?ask=swap&hand=A+K+9&gave=9+K", "Show the table")
    link = host.play("Bob Dan Cat Ann").screen().css_first('a[href*="/referee?"]').attributes["href"]
    path = link.removeprefix(host.night)
    assert "Demote Ann" not in host.text(path)
    assert "Make Dan last in round 2" in host.press(path, "Demote Dan").text


def test_the_walk_through_keeps_the_seats_that_it_showed(host):
    shown = host.screen("/referee?ask=turn").css_first("[data-source]").attributes["data-source"]
    host.tap("GoOut", round=host.round, player=host.ids["Ann"], place=1)
    assert "Bob leads" in host.text(f"{shown.removeprefix(host.night)}&key=seat:2")
