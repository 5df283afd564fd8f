"""A guest's welcome, when a newcomer plays, and the colour that they keep."""

from tests.support.phone import Phone, words


def colours(phone):
    cells = phone.screen("/standings").css(".standings tbody .name")
    return {words(cell): cell.css_first(".badge").attributes["class"].split()[1] for cell in cells}


def playing(phone):
    return [words(name) for name in phone.screen("/pecking-order").css(".name-card")]


def test_a_guest_is_welcomed_until_they_say_who_they_are(app, host):
    for answer in ("I’m Bob", "Just watch"):
        guest = Phone(app).join(host.link())
        assert guest.open_link(host.link()).location == f"{host.night}/welcome"
        assert not guest.screen("/welcome").css("#screen [data-tap]")
        assert guest.press("/welcome", answer).location == f"{host.night}/primer"
        cards = guest.screen("/primer")
        assert "Get rid of your cards" in words(cards.css_first(".primer")) and not cards.css("#screen form")
        assert guest.open_link(host.link()).location == host.night


def test_neither_the_host_nor_a_guest_of_a_night_that_has_ended_is_asked(app, host):
    assert host.open_link(host.link()).location == host.night
    host.tap("End")
    assert Phone(app).open_link(host.link()).location == host.night


def test_a_guest_who_adds_themselves_changes_nothing_until_the_table_deals_them_in(app, host):
    host.play("Dan Cat Bob Ann")
    guest = Phone(app).join(host.link())
    guest.press("/add-me", "Add", name="Eve")
    assert playing(host) == ["Dan", "Cat", "Bob", "Ann"]
    assert guest.open_link(host.link()).location == host.night
    host.press("/players", "The cards are not dealt: deal Eve in")
    assert playing(host) == ["Dan", "Cat", "Bob", "Ann", "Eve"]


def test_someone_who_comes_back_waits_for_the_next_round(host):
    host.play("Dan Cat Bob Ann").tap("Leave", player=host.ids["Cat"], sitting_out=1)
    host.press("/players", "Bring back at the bottom")
    assert playing(host) == ["Dan", "Bob", "Ann"]
    assert playing(host.play("Ann Bob Dan")) == ["Ann", "Bob", "Dan", "Cat"]


def test_joining_in_time_for_round_1_is_taking_a_seat(host):
    host.press("/players", "Add", names="Eve")
    assert playing(host) == ["Ann", "Bob", "Cat", "Dan", "Eve"]


def test_colours_hold_from_night_to_night_and_newcomers_get_new_ones(host):
    host.tap("AddPlayers", names="Eve")
    first, ids = colours(host), host.ids
    host.tap("End")
    host.night = host.post(f"{host.crew}/again", players=[ids["Eve"], ids["Cat"]], new="Flo").location
    host.tap("AddPlayers", names="Gus, Ann")
    second = colours(host)
    assert all(second[name] == first[name] for name in ("Eve", "Cat", "Ann"))
    assert len(set((first | second).values())) == 7
