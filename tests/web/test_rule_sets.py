"""Naming, keeping, sending and deleting rule sets, and the rulebook with no night."""

import re
import zlib
from base64 import urlsafe_b64encode

import pytest

from scorekeeper.crew.rule_sets import MAX_RULE_SETS, RuleSet, read_code
from scorekeeper.rules import PRESETS, house_rules
from scorekeeper.store import rule_sets
from scorekeeper.web.services import services_of
from tests.support.phone import Phone, words

RUDE = re.compile("asshole|bitch|arschloch|trou du cul|slumming", re.I)


def keep(phone, name="Friday Rules", *changes, **more):
    phone.tap("ChangeSettings", changes=[*changes] or "powers=8:clear")
    return phone.post(f"{phone.night}/rule-set", name=name, **more)


def link_of(phone):
    return phone.screen("/rule-set").css_first('[aria-label^="Rules link"]').attributes["href"]


def on_the_home_page(phone):
    return [words(name) for name in phone.page("/").css('.menu a[href^="/rules/"] b')]


def follow(phone, page, text):
    return phone.page(next(a for a in page.css("a") if words(a).startswith(text)).attributes["href"])


def packed(json):
    return urlsafe_b64encode(zlib.compress(json)).decode().rstrip("=")


def test_a_name_shows_on_every_phone_and_carries_through_play_again(app, host):
    guest = Phone(app).join(host.link())
    host.tap("ChangeSettings", changes="powers=8:clear")
    assert "Friday Rules" not in guest.text("/house-rules")
    assert keep(host).status_code == 303
    assert words(guest.screen("/house-rules").css_first("#ours")) == "Friday Rules"
    host.tap("End")
    host.night = host.press("/more", "Play again").location
    assert "Friday Rules in a minute" in host.text("/rulebook")
    assert on_the_home_page(host) == on_the_home_page(guest) == ["Friday Rules"]
    assert on_the_home_page(Phone(app)) == []


def test_a_link_opens_the_rulebook_the_referee_and_a_night_on_another_server(make_app, host):
    keep(host, "Friday Rules", "powers=8:clear", "table-rules=7: Pass left", "titles=King, Duke, Fool")
    link, away = link_of(host), Phone(make_app(), "http://elsewhere.test")
    opened = away.post("/join", code=f"Try these: {link}.").location
    assert opened == away.get("/rules", query_string={"link": link}).location
    page = away.page(opened)
    assert "7s: “Pass left”" in words(follow(away, page, "Rulebook").body)
    assert "Fool" in words(follow(away, follow(away, page, "Referee"), "Fair swap?").body)
    referee = page.css_first('a[href^="/referee"]').attributes["href"]
    assert "pile clears" in words(away.page(f"{referee}&top=5&play=8").css_first("#verdict"))
    away.start(rules=follow(away, page, "Start a night").css_first("[name=rules][checked]").attributes["value"])
    assert link_of(away) == link.replace("table.test", "elsewhere.test")
    assert on_the_home_page(away) == ["Friday Rules"]


def test_a_running_night_can_take_up_a_pasted_link(app, host):
    keep(host)
    other = Phone(app).start(rules="standard")
    other.press(f"/house-rules?ways=all&link={link_of(host)}", "Play by Friday Rules")
    assert read_code(link_of(other).rpartition("/")[2]).settings == house_rules("87c", ["powers=8:clear"])


def test_a_code_holds_only_a_name_and_settings_and_names_no_preset():
    code = packed(b'["Ours",{"skip":"one","equal":"yes"}]')
    assert read_code(code) == ("Ours", house_rules("standard", ["skip=one", "equal=yes"]))
    for preset in PRESETS.values():
        assert read_code(RuleSet("金曜日", preset).code) == ("金曜日", preset)


@pytest.mark.parametrize(
    ("code", "why"),
    [
        (RuleSet("Ours", PRESETS["87c"]).code[:-2], "cut short"),
        ("é", "cut short"),
        (packed(b'{"name":1}'), "cut short"),
        (packed(b'["\xff",{}]'), "cut short"),
        (packed(b'["",{"from-the-future":"yes"}]'), "newer version"),
        (packed(b'["",{"cheat":"chug"}]'), "cannot play"),
    ],
)
def test_a_bad_link_says_why(app, code, why):
    response = Phone(app).get(f"/rules/{code}")
    assert response.status_code == 422 and why in response.text


def test_rules_too_long_for_a_qr_code_still_have_a_link_that_works(host):
    lines = ["".join(chr(0x4E00 + (line * 140 + n) * 7919 % 20_000) for n in range(140)) for line in range(12)]
    host.tap("ChangeSettings", changes="table-rules=" + "\n".join(lines))
    assert "too long for a QR code" in host.text("/rule-set")
    assert lines[-1] in words(follow(host, host.page(link_of(host)), "Rulebook").body)


def test_only_the_host_replaces_a_set_and_only_after_being_told_what_that_destroys(app, host):
    guest = Phone(app).join(host.link())
    keep(guest)
    assert "That destroys" not in keep(guest, "friday rules", "jokers=wild").text
    assert keep(guest, "friday rules", replace=1).status_code == 403
    assert "That destroys" in keep(host, "friday rules").text
    assert keep(host, "friday rules", replace=1).status_code == 303
    assert on_the_home_page(host) == ["friday rules"]


def test_a_name_is_text_of_a_sensible_length_and_a_crew_keeps_only_so_many(host):
    assert "Type a name" in keep(host, " ").text and "at most 40" in keep(host, "x" * 41).text
    statuses = [keep(host, f"<script>{number}").status_code for number in range(MAX_RULE_SETS + 1)]
    assert statuses == [303] * MAX_RULE_SETS + [422]
    for path in ("/", "/rules", link_of(host), *(host.night + each for each in ("/house-rules", "/rule-set"))):
        assert len(host.page(path).css("script")) == 1


def test_deleting_a_set_says_what_it_destroys_and_leaves_the_night_and_the_link(app, host):
    keep(host)
    link = link_of(host)
    assert "Delete" not in words(Phone(app).join(host.link()).page(link).body)
    form = host.page(link).css_first("details form")
    assert "destroys that crew’s copy" in words(form)
    host.post(form.attributes["action"], name="Friday Rules")
    assert on_the_home_page(host) == []
    assert "8s clear the pile" in host.text("/house-rules") and "Friday Rules" in words(host.page(link).body)


def test_sets_move_with_a_night_and_go_with_their_crew(app, host):
    keep(host)
    first, crews = host.night, [host.crew]
    keep(host.start("Eve, Flo, Gus"), "Friday Rules", "jokers=wild")
    crews.append(host.crew)
    host.post(f"{crews[0]}/moves", do="move", night=host.night[3:])

    def kept():
        return [each[:2] for each in rule_sets.kept_by(services_of(app).database, [crew[3:] for crew in crews])]

    assert [name for crew, name in kept() if crew == crews[0][3:]] == ["Friday Rules", "Friday Rules 2"]
    host.post(f"{first}/delete")
    assert len(kept()) == 3  # With the one in the crew that the night may go back to.
    host.post(f"{host.night}/delete")
    assert kept() == []


def test_the_home_page_offers_three_presets_and_the_rest_one_tap_further(app):
    page = Phone(app).page("/")
    first, further = (
        [r.attributes["aria-label"] for r in page.css(f"{at} [name=rules]")] for at in ("form", "details")
    )
    assert first[:3] == ["Classic Scum", "87C Style", "President"]
    assert first[3:] == further == ["College Asshole", "Daifugō", "Tycoon", "Trou du cul", "Arschloch"]


def test_the_home_pages_rulebook_and_referee_follow_the_phones_last_rules(app):
    phone = Phone(app)

    def read():
        home = phone.page("/")
        swap = follow(phone, follow(phone, home, "Referee"), "Fair swap?")
        return words(follow(phone, home, "Rulebook").body), words(swap.body)

    assert not RUDE.findall(" ".join(read()))
    phone.start(rules="87c")
    assert all("Beer Bitch" in text for text in read()) and "Slumming" in read()[0]
    phone.start(rules="college").tap("ChangeSettings", changes="titles=empire")
    assert all("Serf" in text and not RUDE.findall(text) for text in read())
