"""The table and its sheets, as plain forms."""

from tests.support.phone import Phone, words


def labels(phone, path=""):
    return [button.attributes["aria-label"] for button in phone.screen(path).css(".seat button")]


def choices(phone, path):
    return [words(button) for button in phone.screen(path).css("main button")]


def last_round(phone, name):
    link = next(each for each in phone.screen("/details").css(".chips a") if words(each) == name)
    return link.attributes["href"].removeprefix(phone.night)


def points(phone):
    return {name: score for _, name, score, *_ in phone.rows()}


def test_losing_track_asks_for_the_first_and_the_last_and_leads_back_to_the_table(host):
    assert host.press("/lost-track", "Cat was first").location == f"{host.night}/lost-track"
    assert labels(host, "/lost-track") == ["Ann was last", "Bob was last", "Fix Cat’s 1st place", "Dan was last"]
    assert host.press("/lost-track", "Ann was last").location == host.night
    assert points(host) == {"Cat": "3", "Bob": "1.5", "Dan": "1.5", "Ann": "0"}


def test_a_finisher_is_offered_only_what_can_be_done(host):
    for name in ("Ann", "Bob"):
        host.press("", f"{name} is out")
    ann = f"/place?player={host.ids['Ann']}"
    assert choices(host, ann) == ["Put behind Bob", "Not out yet", "Slip in Cat", "Slip in Dan"]
    assert host.press(ann, "Slip in Dan").location == host.night
    assert points(host) == {"Dan": "3", "Ann": "2", "Bob": "1", "Cat": "0"}


def test_the_finisher_who_ended_a_round_can_be_not_out_after_all(host):
    host.play("Ann Bob Cat Dan")
    assert "Not out yet" not in choices(host, last_round(host, "Bob"))
    host.press(last_round(host, "Cat"), "Not out yet")
    assert labels(host)[2:] == ["Cat is out", "Dan is out"] and "Round 1" in host.text()


def test_mending_a_round_with_shared_places_invents_none(host):
    host.press("/lost-track", "Ann was first")
    host.press("/lost-track", "Dan was last")
    assert choices(host, last_round(host, "Bob")) == ["Trade with Ann", "Trade with Dan"]
    host.press(last_round(host, "Bob"), "Trade with Ann")
    assert points(host) == {"Bob": "3", "Ann": "1.5", "Cat": "1.5", "Dan": "0"}


def test_somebody_who_sits_out_stays_on_the_screen_and_drinks_nothing(host):
    host.play("Ann Bob Cat Dan").press("/sit-out", "Bob sits out")
    assert labels(host, "/drinks")[2:] == ["Add a drink for Dan", "Bring back Bob"]
    host.press("", "Bring back Bob")
    assert labels(host)[-1] == "Bob joins the next round"
    host.press(f"/place?player={host.ids['Bob']}", "The cards are not dealt yet")
    assert "Bob is out" in labels(host)


def test_a_watcher_sees_the_seats_and_has_no_buttons(app, host):
    watcher = Phone(app).join(host.play("Ann Bob Cat Dan").link("Watch link"))
    for path in ("", "/drinks"):
        assert len(watcher.screen(path).css("#ring li")) == 4 and not watcher.screen(path).css("main button")


def test_a_fallen_president_has_a_place_without_a_tap(host):
    host.tap("ChangeSettings", changes="fall=yes")
    host.play("Ann Bob Cat Dan").press("", "Cat is out", sure=1)
    assert labels(host) == ["Fix Ann’s 4th place", "Bob is out", "Fix Cat’s 1st place", "Dan is out"]
    assert "Ann has fallen" in host.text(f"/place?player={host.ids['Ann']}")


def test_the_finish_line_names_the_winner_and_offers_the_end_without_stopping_play(host):
    host.tap("ChangeSettings", changes="finish=2-rounds")
    host.play("Ann Bob Cat Dan", "Ann Bob Cat Dan")
    assert "Ann wins! End the night?" in host.text() and "Bob is out" in labels(host)
    assert host.press("/details", "End the night").location == f"{host.night}/recap"


def test_a_moment_is_sent_with_its_entry_and_not_once_that_is_taken_back(host):
    host.play(*["Ann Bob Cat Dan"] * 2)
    assert "2 in a row. 1 more for a rule." in host.tap("Drink", players=host.ids["Bob"])["frame"]
    social = host.tap("Drink", cause="social")
    assert "Everyone drinks" in social["frame"]
    assert "Everyone drinks" not in host.tap("Undo", action=social["stored"])["frame"]


def test_what_is_pushed_to_eight_players_is_small(app):
    host = Phone(app).start("Ann,Bob,Cat,Dan,Eve,Flo,Gus,Hal").play("Hal Bob Cat Dan Eve Flo Gus Ann")
    assert len(host.tap("Drink", cause="social")["html"].encode()) < 10_000
