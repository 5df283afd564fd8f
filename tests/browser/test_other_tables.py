"""A whole Tycoon match and a College night, from the home page to the totals."""

from tests.support.handset import BOUNCE_MS, cards


def test_a_tycoon_match_with_a_fall_a_revolution_and_a_finish_line(new_phone):
    host = new_phone().start(preset="Tycoon")
    guest = new_phone().join(host).is_live()
    host.play("Ann Bob Cat Dan").shows("Ann is Tycoon and Dan is Beggar.", "#spoken")

    cards(host.follow("Referee"), "Play", "9 9 9 9").shows("That is a revolution", "#verdict")
    host.tap("Mark a revolution").shows("A revolution is on", "#verdict").follow("Table")
    cards(cards(guest.follow("Revolution!"), "Top", "9"), "Play", "5").shows("One 5 can go on one 9", "#verdict")

    host.out("Bob").shows_place("Ann", 4).out("Cat").is_at_round(3).page.wait_for_timeout(BOUNCE_MS)
    assert sorted(host.hurry().seats()) == ["Ann Beggar", "Bob Tycoon", "Cat Rich", "Dan Poor"]
    guest.page.reload()
    guest.shows("One 5 cannot go on one 9", "#verdict")

    host.play("Bob Ann Dan Cat").follow("Bob wins!").shows("Bob wins, with 80 points after 3 rounds.", "#sheet")
    host.save("End the night", within=host.sheet)
    assert guest.column("Points") == {"Bob": 80, "Ann": 50, "Cat": 30, "Dan": 20}


def test_a_college_night_with_a_see_through_4_a_jump_in_and_a_final_match(new_phone):
    host = new_phone().start(preset="College Asshole").play("Ann Bob Cat Dan")
    cards(host.follow("Referee").follow("Whose turn?"), "Cards", "K").tap("Play")
    cards(host, "Cards", "4").tap("Play").shows("the top is still one king", "#verdict")
    host.tap("Record everyone’s drink").saved().tap("Dan waiting")
    cards(host, "Cards", "K K K").tap("Play").shows("The pile clears and Dan leads.", "#verdict")
    host.tap("Record the social").saved()

    host.follow("Table").out("Ann").saved().follow("Referee").follow("Whose turn?").tap("Dan waiting")
    cards(cards(host, "Cards", "7").tap("Play"), "Cards", "7").tap("Final play").shows("Bob is skipped.", "#verdict")
    host.tap("Record Bob’s drink").saved().follow("Table").out("Dan", "Cat").is_at_round(3)
    assert host.column("Points") == {"Ann": 6, "Bob": 2, "Cat": 2, "Dan": 2}
    assert host.column("Drinks") == {"Ann": 2, "Bob": 3, "Cat": 2, "Dan": 2}
