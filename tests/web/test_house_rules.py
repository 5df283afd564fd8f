"""The House rules screen: inventing a rule, changes that need others, presets, and search."""

import re

import pytest

from scorekeeper.night.limits import MAX_RULE_TEXT
from scorekeeper.rules import PRESETS
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.web.screens.settings_form import INVENTED
from scorekeeper.web.services import services_of
from tests.support.phone import Phone, words

SAVE = "Save the house rules"
# A key that is also a word of English, such as `drinks`, shows as a key only by what follows it.
KEY = re.compile("|".join([r"\w=\w", r"\b[a-z-]+ cannot be “", *(key for key in CATALOGUE if "-" in key)]))


def settings_of(phone):
    app = services_of(phone.client.application)
    return app.nights.ledgers.latest(phone.night.removeprefix("/n/")).night.next_settings


def differences(phone):
    return [words(line) for line in phone.screen("/house-rules").css("#differences span")]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_form_asks_about_every_setting_shows_no_key_and_changes_nothing_as_it_stands(app, preset):
    host = Phone(app).start(rules=preset)
    page = host.screen("/house-rules")
    ticked = {radio.attributes["name"] for radio in page.css("#settings [checked]")}
    assert ticked == {f"set.{key}" for key in CATALOGUE if key not in INVENTED}
    assert not KEY.findall(words(page.body) + host.text("/house-rules?ways=all") + host.text("/rulebook"))
    assert "Those are the house rules already." in host.press("/house-rules", SAVE).text


def test_invented_rules_are_listed_first_and_each_can_be_removed(host):
    host.press("/house-rules", "Add the rule", rank="8", power="clear")
    host.press("/house-rules", "Add the rule", rank="7", words="Pass a card left")
    host.press("/house-rules", "Add the rule", words="No board meetings")
    assert differences(host) == [
        "8s clear the pile, and the same player leads.",
        "7s: “Pass a card left” “No board meetings”",
    ]
    host.press("/house-rules", "Remove")
    host.press("/house-rules", "Remove")
    assert differences(host) == ["“No board meetings”"]
    host.press("/house-rules", "Reset")
    assert settings_of(host) == PRESETS["87c"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"rank": "8"}, "Pick what the card does"),
        ({"power": "skip"}, "Pick the card"),
        ({"rank": "*", "power": "skip"}, "A joker cannot have a power"),
        ({"rank": "8", "words": "x" * 300}, "is too long"),
    ],
)
def test_half_a_rule_is_refused_with_the_words_kept(host, typed, why):
    response = host.press("/house-rules", "Add the rule", **typed)
    assert response.status_code == 422
    assert why in response.text and typed.get("words", "") in response.text


def test_a_power_that_needs_other_changes_offers_them_all_as_one_fix(host):
    host.tap("ChangeSettings", changes="twos-out-of-turn=yes")
    reply = host.tap("InventRule", rank="J", power="flip")
    assert reply["say"] == (
        "A card can turn the order over only where 2s are ordinary. So this would change too: "
        "2s are ordinary: they win only by their rank. 2s wait their turn like any card."
    )
    [(label, fields)] = reply["fixes"]
    form = {name: [value for field, value in fields if field == name] for name, _ in fields}
    assert (label, host.tap(**form)["status"]) == ("Change them all", "saved")
    changes = {"twos": "high", "powers": "J:flip"}
    assert settings_of(host).changes_from(PRESETS["87c"]) == changes


@pytest.mark.parametrize("preset", ["87c", "daifugo", "german"])
def test_any_one_choice_is_saved_at_once_or_with_its_one_fix_and_no_reply_holds_a_key(app, preset):
    host = Phone(app).start(rules=preset)
    for key, setting in CATALOGUE.items():
        for value in [*setting.sentences][:5]:
            reply = host.tap("ChangeSettings", changes=f"{key}={value}")
            assert not KEY.findall(reply["say"])
            if reply["status"] == "refused":
                [(_, fields)] = reply["fixes"]
                reply = host.tap("ChangeSettings", changes=[value for name, value in fields if name == "changes"])
            assert settings_of(host).written()[key] == value
            if reply["stored"]:
                host.tap("Undo", action=reply["stored"])


@pytest.mark.parametrize(
    ("key", "typed", "written"),
    [
        ("points", "5, 3, 1", "5-3-1"),
        ("finish", "50 points", "50-points"),
        ("first-lead", "3♠", "3s"),
        ("ranks", "3 4 5 6 7 8 9 J Q K 10 A 2", "3 4 5 6 7 8 9 J Q K 10 A 2"),
    ],
)
def test_a_table_may_write_its_own_value_and_a_bad_one_is_refused_in_words(host, key, typed, written):
    say = host.tap("ChangeSettings", **{f"own_{key}": "lots"})["say"]
    assert say.startswith(CATALOGUE[key].question) and "lots" in say and not KEY.findall(say)
    host.press("/house-rules", SAVE, **{f"own_{key}": typed})
    assert settings_of(host).changes_from(PRESETS["87c"]) == {key: written}
    host.press("/house-rules", SAVE, **{f"set.{key}": PRESETS["87c"].written()[key]})
    assert settings_of(host) == PRESETS["87c"]


def test_switching_drinks_off_drops_what_needs_them_and_says_so(app):
    host = Phone(app).start(rules="college")
    host.tap("ChangeSettings", changes="cheat=chug")
    say = host.tap("ChangeSettings", changes="drinks=no")["say"]
    assert "A cheat is now demoted." in say and "No card makes everyone drink now." in say
    assert settings_of(host).changes_from(PRESETS["college"]) == {"powers": "4:see-through", "drinks": "no"}


def test_history_does_not_mention_a_drink_power_to_a_table_that_has_switched_drinks_off(host):
    host.tap("InventRule", rank="4", power="drink")
    host.tap("ChangeSettings", changes="drinks=no")
    assert "drink" not in " ".join(host.history())


@pytest.mark.parametrize("titles", ["King, Duke, Fool", "clean"])
def test_a_preset_keeps_a_tables_own_titles_and_words_and_names_the_choices_that_it_replaces(host, titles):
    host.tap("ChangeSettings", changes=[f"titles={titles}", "jokers=wild", "table-rules=No phones"])
    assert "There are no jokers." in host.press("/house-rules", "Classic Scum").text
    assert settings_of(host).changes_from(PRESETS["classic"]) == {"titles": titles, "table-rules": "No phones"}
    assert words(host.screen("/house-rules").css_first("[aria-pressed=true]")) == "Classic Scum"


def test_a_preset_changes_exactly_what_its_list_names(host):
    listed = next(way for way in host.screen("/house-rules?ways=all").css("details") if "Tycoon" in words(way))
    host.press("/house-rules?ways=all", "Play by Tycoon")
    after = settings_of(host)
    assert after == PRESETS["tycoon"]
    assert [*map(words, listed.css("li"))] == [*map(after.sentence, after.changes_from(PRESETS["87c"]))]


def test_search_works_without_scripts_and_its_form_changes_only_what_it_shows(host):
    found = host.screen("/house-rules?q=WILD+joker").css("#found legend")
    assert [*map(words, found)] == ["Are there jokers?"]
    host.press("/house-rules?q=wild", SAVE, within="#found", **{"set.jokers": "wild"})
    assert settings_of(host).changes_from(PRESETS["87c"]) == {"jokers": "wild"}
    assert "No house rule mentions" in host.text("/house-rules?q=zebra")


def test_the_longest_made_rules_can_all_be_kept_and_still_open_the_home_pages_referee(host):
    for letter in "abcdefghijkl":
        host.tap("MakeRule", maker=host.ids["Ann"], text=letter * MAX_RULE_TEXT, anyway=1)
        host.press("/house-rules", "Keep it")
    assert "Keep it" not in host.text("/house-rules") and "l" * MAX_RULE_TEXT in differences(host)[0]
    assert "Is it legal?" in host.page(host.page("/").css_first('a[href^="/referee"]').attributes["href"]).text()


def test_made_rules_carry_through_play_again_once_kept_during_the_night_or_after_it(host):
    for text in ("No pointing", "No first names", "No swearing"):
        host.tap("MakeRule", maker=host.ids["Ann"], text=text, anyway=1)
    host.press("/house-rules", "Keep it")
    host.tap("End")
    offered = [box.attributes["value"] for box in host.page(f"{host.crew}/again").css("[name=keep]")]
    assert offered == ["No first names", "No swearing"]
    host.night = host.post(f"{host.crew}/again", players=[*host.ids.values()], keep="No swearing").location
    assert differences(host) == ["“No pointing” “No swearing”"]
