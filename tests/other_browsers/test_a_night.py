"""One night on two phones in Firefox and in WebKit. It runs only when named: see docs/architecture.md."""

import glob
import re
import shutil
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is missing. See the tests section of docs/architecture.md.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service, options = webdriver.WebKitGTKService(program("WebKitWebDriver")), webdriver.WebKitGTKOptions()
    options.binary_location = max(glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser"))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options=options, service=service)


class Phone:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(500, 800)

    def until(self, condition):
        WebDriverWait(self.driver, 60, 0.1, [WebDriverException]).until(lambda _: condition())
        return self

    def shows(self, text):
        return self.until(lambda: text in self.driver.find_element(By.TAG_NAME, "body").text)

    def tap(self, *names):
        """A person's pace, so that no tap is half of a double tap."""
        for name in names:
            self.driver.execute_async_script("setTimeout(arguments[0], 700)")
            self.until(lambda name=name: self._press(name))
        return self

    def _press(self, name):
        named = f'[starts-with(@aria-label, "{name}") or starts-with(normalize-space(), "{name}")]'
        controls = self.driver.find_elements(By.XPATH, f"//*[self::button or self::a or self::label]{named}")
        shown = [control for control in controls if control.is_displayed()]
        return shown and shown[0].click() is None

    def settles(self):
        """Until every tap is saved, and the seats have stopped moving."""
        script = (
            "return !Object.keys(localStorage).some(key => key.startsWith('tap')) && !document.getAnimations().length"
        )
        return self.until(lambda: self.driver.execute_script(script))


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_night_on_two_phones_through_a_restart(browser, server, tmp_path):
    with ExitStack() as stack:
        host, guest = (Phone(stack.enter_context(browser())) for _ in range(2))
        host.driver.get(f"http://127.0.0.1:{server.port}")
        host.driver.find_element(By.NAME, "players").send_keys("Ann, Bob, Cat, Dan, Eve")
        host.tap("87C Style", "Start the night").shows("Round 1").tap("Invite").shows("Join link")
        guest.driver.get(re.search(r"http://[\w.:]+/join/\w+", host.driver.page_source)[0])
        guest.tap("Table").shows("Round 1")
        host.tap("Table", "Cat is out", "Ann is out", "Eve is out", "Dan is out")
        guest.shows("Round 2").settles().tap("Drinks", "Add a drink for Bob", "Social", "Table").settles()
        host.settles().tap("Lost track", "Ann was first", "Cat was last").shows("Round 3").settles()
        server.kill()
        host.tap("Eve is out", "Dan is out").shows("2 taps")
        server.start()
        host.settles()
        guest.tap("Bob is out", "Ann is out").shows("Round 4").settles()
        guest.driver.save_screenshot(str(tmp_path / "table.png"))
        guest.tap("Referee", "K").shows("What beats one king?").tap("Standings").shows("Download CSV")
        rows = guest.driver.find_element(By.TAG_NAME, "table").find_elements(By.CSS_SELECTOR, "tbody tr")
        cells = [[cell.text for cell in row.find_elements(By.CSS_SELECTOR, "th, td")] for row in rows]
        assert {name.split()[-1]: (points, drinks) for _, name, points, *_, drinks in cells} == {
            "Ann": ("8", "1"),
            "Eve": ("8", "1"),
            "Dan": ("6", "1"),
            "Bob": ("4", "2"),
            "Cat": ("4", "1"),
        }
        assert guest.driver.execute_script("return document.documentElement.classList.contains('scripted')")
