"""A night starts only on names that were typed plainly or shown as they were read."""

from selectolax.lexbor import LexborHTMLParser

from tests.support.phone import Phone, words


def shown(response):
    page = LexborHTMLParser(response.text)
    confirmation = page.css_first("[name=shown]")
    return [words(name) for name in page.css(".as-read li")], confirmation and confirmation.attributes["value"]


def test_a_list_that_reading_changed_is_shown_before_the_night_starts(app):
    phone, typed = Phone(app), "Ann, Bo, Jr, Cat and Dan"
    names, confirmation = shown(phone.post("/", players=typed, rules="classic"))
    assert names == ["Ann", "Bo, Jr", "Cat", "Dan"]
    assert "Back to the game" not in phone.get("/").text
    assert phone.post("/", players=f"{typed} and Eve", rules="classic", shown=confirmation).status_code == 200
    assert set(phone.start(typed, shown=confirmation).ids) == set(names)


def test_anyone_new_shows_its_list_and_does_not_drop_a_second_ann(host):
    ticked = list(host.ids.values())
    host.tap("End")
    refused = host.post(f"{host.crew}/again", players=ticked, new="Eve, ann")
    assert (refused.status_code, "“Ann” is already playing" in refused.text) == (422, True)
    names, confirmation = shown(host.post(f"{host.crew}/again", players=ticked, new="Eve and Ann B"))
    assert names == ["Eve", "Ann B"]
    host.night = host.post(f"{host.crew}/again", players=ticked, new="Eve and Ann B", shown=confirmation).location
    assert set(host.ids) == {"Ann", "Bob", "Cat", "Dan", "Eve", "Ann B"}


def test_a_stored_night_keeps_names_that_would_now_be_read_differently(app):
    renamed = {"Anna": "O'Neil", "Bobby": "O’Neil", "Catherine": "Cat and Dan", "Daniel": "1. Ann"}
    exported = Phone(app).start(",".join(renamed)).export().decode()
    for old, new in renamed.items():
        exported = exported.replace(f'"{old}"', f'"{new}"')
    (phone := Phone(app)).upload(exported.encode())
    assert set(phone.ids) == set(renamed.values())


def test_browsers_are_told_not_to_translate_names(host):
    assert host.screen().css_first("html").attributes["translate"] == "no"
