"""The pocket site in Firefox and in WebKit, through a kill. It runs only when named: see docs/pocket.md."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.other_browsers.test_a_night import Phone, program
from tests.support import phone as without_scripts
from tests.support.pocket import build, file_host, kill_with_children
from tests.support.servers import free_port

READ_LINK = "fetch(arguments[0].href).then((file) => file.text()).then(arguments[1])"


def firefox(profile):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    for word in ("--headless", "--profile", str(profile)):
        options.add_argument(word)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(profile):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = "/usr/bin/python3"
    for word in (Path(__file__).with_name("lasting_webkit.py"), profile):
        options.add_argument(str(word))
    return webdriver.WebKitGTK(options=options, service=webdriver.WebKitGTKService(program("WebKitWebDriver")))


@contextmanager
def until_killed(driver):
    try:
        yield Phone(driver)
    finally:
        kill_with_children([psutil.Process(driver.service.process.pid)])


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    build((folder := tmp_path_factory.mktemp("www")) / "cards")
    return folder


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_night_with_no_signal_survives_a_kill_and_joins_a_servers_crew(browser, www, app, tmp_path):
    (profile := tmp_path / "profile").mkdir()
    url = f"http://127.0.0.1:{(port := free_port())}/cards/"
    with until_killed(browser(profile)) as phone:
        with file_host(www, port):
            phone.driver.get(url)
            phone.shows("Ready for use offline")
        phone.driver.find_element(By.NAME, "players").send_keys("Ann, Bob, Cat, Dan")
        phone.tap("87C Style", "Start the night").shows("Round 1")
        phone.tap("Cat is out", "Ann is out", "Dan is out").shows("Round 2").settles()
        phone.tap("Drinks", "Add a drink for Bob", "Table", "Dan is out").settles()

    with until_killed(browser(profile)) as phone:
        phone.driver.get(url)
        phone.shows("Round 2").tap("Cat is out", "Bob is out").shows("Round 3").settles()
        phone.driver.save_screenshot(str(tmp_path / "table.png"))
        phone.tap("Referee", "K").shows("What beats one king?").tap("Standings").shows("Download JSON")
        rows = phone.driver.find_element(By.TAG_NAME, "table").find_elements(By.CSS_SELECTOR, "tbody tr")
        cells = [[cell.text for cell in row.find_elements(By.CSS_SELECTOR, "th, td")] for row in rows]
        standings = [(name.split()[-1], points, drinks) for _, name, points, *_, drinks in cells]
        link = phone.driver.find_element(By.LINK_TEXT, "Download JSON")
        exported = phone.driver.execute_async_script(READ_LINK, link)
        record = phone.tap("More").shows("End the night").driver.find_element(By.PARTIAL_LINK_TEXT, "crew’s record")
        phone.driver.get(record.get_attribute("href"))
        phone.shows("Rating")
        assert phone.driver.execute_script("return document.documentElement.classList.contains('scripted')")
    assert standings == [("Cat", "5", "0"), ("Dan", "4", "0"), ("Ann", "2", "0"), ("Bob", "1", "1")]

    crew = (host := without_scripts.Phone(app).start()).crew
    host.upload(exported.encode())
    assert host.crew == crew and [(row[1], row[2], row[-1]) for row in host.rows()] == standings
