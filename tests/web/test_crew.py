import pytest

from tests.support.phone import Phone, words


def next_night(host, **fields):
    host.tap("End")
    host.night = host.post(f"{host.crew}/again", **(fields or {"same": host.night[3:]})).location
    return host


def points(host):
    return {row[1]: int(row[2]) for row in host.rows(host.crew)}


def test_play_again_keeps_the_crew_titles_and_rules_and_the_home_page_leads_with_it(host):
    host.tap("ChangeSettings", changes=["titles=mob", "jokers=wild"])
    first_ids = host.play("Ann Bob Cat Dan").ids
    next_night(host).play("Bob Ann Cat Dan")
    assert host.ids == first_ids
    assert "Bob is Don" in host.text("/details") and "with jokers" in host.text()
    assert points(host) == {"Ann": 5, "Bob": 5, "Cat": 2, "Dan": 0}
    assert host.page("/").css_first("main a").attributes["href"] == host.night


def test_not_drinking_and_a_limit_carry_over_to_the_next_night_even_for_a_latecomer(host):
    ids = host.ids
    host.tap("SetDrinking", player=ids["Ann"], not_drinking=1)
    host.tap("SetDrinking", player=ids["Bob"], limit=2)
    host.tap("SetDrinking", player=ids["Dan"], limit=0)
    next_night(host, players=[ids["Ann"], ids["Bob"], ids["Cat"]]).tap("AddPlayers", names="Dan")
    said = [words(summary) for summary in host.screen("/players").css("summary")]
    assert said == ["Ann playing · not drinking", "Bob playing · limit 2", "Cat playing", "Dan playing · limit 0"]


def test_adding_a_name_that_the_crew_knows_picks_that_person(host):
    ids = host.play("Dan Bob Cat Ann").ids
    next_night(host, players=[ids["Ann"], ids["Bob"]], new="Eve").tap("AddPlayers", names=" DAN")
    assert host.ids["Dan"] == ids["Dan"]
    assert points(host.play("Dan Eve Ann Bob")) == {"Dan": 6, "Bob": 2, "Eve": 2, "Ann": 1, "Cat": 1}


def test_a_merge_is_reversible_and_refused_for_two_who_shared_a_round(host):
    ids = host.play("Ann Bob Cat Dan").ids
    ids |= next_night(host, players=[ids["Bob"], ids["Cat"]], new="Annie").play("Annie Bob Cat").ids
    manage = f"{host.crew}/manage"
    assert "shared a round" in host.post(manage, do="merge", player=ids["Annie"], same_as=ids["Bob"]).text
    host.post(manage, do="merge", player=ids["Annie"], same_as=ids["Ann"])
    assert points(host) == {"Ann": 5, "Bob": 3, "Cat": 1, "Dan": 0}
    assert "Bob 2 0" in words(host.page(f"{host.crew}/player/{ids['Ann']}").body)
    host.post(manage, do="unmerge", player=ids["Annie"])
    assert points(host)["Annie"] == 2


def test_a_night_started_apart_moves_into_the_crew(host):
    crew = host.play("Ann Bob Cat Dan").crew
    apart = host.start("ann, Bob, Eve").play("ann Eve Bob").crew
    host.post(f"{crew}/moves", do="move", night=host.night[3:])
    assert (host.crew, host.get(apart).location) == (crew, f"{apart}/moves")
    assert points(host) == {"Ann": 5, "Bob": 2, "Cat": 1, "Eve": 1, "Dan": 0}


@pytest.mark.parametrize(("rounds", "provisional"), [(19, True), (20, False)])
def test_ratings_follow_finishing_orders_and_are_provisional_at_first(host, rounds, provisional):
    ratings = [row[4].split()[0] for row in host.play(*["Cat Ann Dan Bob"] * rounds).rows(host.crew)]
    assert all(rating.endswith("?") == provisional for rating in ratings)
    numbers = [int(rating.rstrip("?")) for rating in ratings]
    assert numbers == sorted(numbers, reverse=True) and numbers[0] > 1000 > numbers[-1]


def test_the_record_and_the_recap_follow_a_correction_of_an_old_night(app, host):
    first, round_id, ids = host.night, host.round, host.ids
    next_night(host.play("Ann Bob Cat Dan")).play("Ann Bob Cat Dan")
    assert points(host)["Ann"] == 6
    host.night = first
    host.tap("Reopen")
    host.tap("CorrectRound", round=round_id, was=[*ids.values()], order=[*ids.values()][::-1])
    assert "Dan leads" in host.text("/recap")
    fresh = Phone(app).start().play("Dan Cat Bob Ann")
    assert host.rows(host.crew) == next_night(fresh).play("Ann Bob Cat Dan").rows(fresh.crew)


def adopt(host, crew, night):
    return host.post(f"{crew}/moves", do="move", night=night[3:])


def test_merged_people_stay_merged_when_their_first_night_is_deleted(host):
    first, crew = host.night, host.crew
    for _ in range(2):
        adopt(host, crew, host.start().play("Ann Bob Cat Dan").night)
    host.post(f"{first}/delete")
    assert points(host) == {"Ann": 6, "Bob": 4, "Cat": 2, "Dan": 0}


def test_the_name_that_stays_does_so_though_it_was_merged_into_someone_whose_night_has_gone(host):
    crew, gone = host.crew, host.night
    ids = host.ids | next_night(host, new="Nan, Xi, Yan").ids
    ids |= next_night(host, new="Annie, Xi, Yan").play("Annie Xi Yan").ids
    host.post(f"{crew}/manage", do="merge", player=ids["Annie"], same_as=ids["Ann"])
    host.post(f"{gone}/delete")
    host.post(f"{crew}/manage", do="merge", player=ids["Nan"], same_as=ids["Annie"])
    assert points(host) == {"Annie": 2, "Xi": 1, "Yan": 0}


def test_merges_and_not_drinking_go_with_nights_that_move(host):
    crew = host.play("Ann Bob Cat Dan").crew
    host.tap("End")
    first = host.start("Ann, Eve, Flo", not_drinking="Ann").play("Eve Ann Flo").night
    ids = host.ids | next_night(host, new="Ann, Evie, Flo").play("Evie Ann Flo").ids
    host.post(f"{host.crew}/manage", do="merge", player=ids["Evie"], same_as=ids["Eve"])
    host.tap("End")
    for night in (host.night, first):
        adopt(host, crew, night)
    assert (points(host)["Eve"], points(host)["Ann"]) == (4, 5)
    assert "Ann (counts as a mark)" in next_night(host).screen("/drinks").html


def test_one_person_never_sits_down_twice(host):
    ids = host.ids
    assert "shared a round" in host.post(f"{host.crew}/manage", do="merge", player=ids["Ann"], same_as=ids["Bob"]).text
    ids |= next_night(host, new="Rob, Cat, Dan").ids
    host.post(f"{host.crew}/manage", do="merge", player=ids["Rob"], same_as=ids["Bob"])
    assert "Rob is already at the table" in host.tap("AddPlayers", names="Bob")["say"]


def test_a_copy_of_a_night_cannot_be_counted_beside_its_original(app, host):
    (other := Phone(app)).upload(host.play("Ann Bob Cat Dan").export())
    host.open_link(other.crew_link("Host link"))
    assert "a copy" in adopt(host, host.crew, other.night).text
