"""The sample crew has something to show on each of a crew's pages."""

from scorekeeper.service.demo import seed_demo
from scorekeeper.web.services import services_of
from tests.support.phone import Phone, words


def test_the_demo_is_a_club_in_its_second_season(app):
    host = Phone(app)
    crew = host.open_link(f"/join/{seed_demo(services_of(app).crews)}").location
    shown = {
        "": ("Friday Club", "Back to the game", "Season 2", "Champions Season 1", "Hana"),
        "/moves": ("Move it back",),
        "/manage": ("The same Ann",),
        "/invitation": ("Scan it",),
    }
    for path, texts in shown.items():
        said = words(host.page(crew + path).body)
        assert [text for text in texts if text not in said] == [], path
    assert "Cabin rules" in host.get("/").text
