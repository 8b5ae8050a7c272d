"""Firefox and WebKit, through Selenium. Each device is a browser of its own."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 30
WHILE_IT_CHANGES = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
)
WORDS = """return [...document.querySelectorAll(arguments[0])]
  .filter((each) => each.getClientRects().length).map((each) => each.innerText).join(" ")"""
CONTROL = """return [...document.querySelectorAll("a, button, summary, input")].find((each) =>
  each.getClientRects().length && !each.matches(":disabled, [aria-disabled]")
  && !each.closest("details:not([open]) > :not(summary)")
  && (each.getAttribute("aria-label") ?? each.innerText).trim().startsWith(arguments[0]))"""


def needed(*names):
    """With the driver's path given, Selenium downloads nothing."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip(f"no {names[0]}: see docs/testing.md")
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", "table.test")  # not a secure context
    options.set_preference("network.proxy.type", 0)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    driver = needed("geckodriver")
    yield "table.test", lambda: webdriver.Firefox(options, webdriver.FirefoxService(driver))


@contextmanager
def webkit():
    driver, xvfb = needed("WebKitWebDriver"), needed("Xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = needed(
        "MiniBrowser", *map(str, Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    )
    options.add_argument("--automation")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            variables = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}

            def launch():
                service = webdriver.WebKitGTKService(driver, env=variables)
                return webdriver.WebKitGTK(options, service)

            yield "127.0.0.1", launch
        finally:
            screen.terminate()


@contextmanager
def devices(engine, server):
    """Gives a function that opens a path on a new device."""
    with engine() as (host, launch), ExitStack() as open_ones:

        def device(size, path):
            driver = open_ones.enter_context(launch())
            driver.set_window_size(*size)
            driver.get(server.url(path, host))
            return Device(driver)

        yield device


class Device:
    def __init__(self, driver):
        self.driver = driver

    def _until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, WHILE_IT_CHANGES)
        try:
            return wait.until(lambda _: condition())
        except exceptions.TimeoutException:
            raise AssertionError(f"No {what} in: {self.words('body')}") from None

    def words(self, selector):
        return " ".join(self.driver.execute_script(WORDS, selector).split())

    def reads(self, selector):
        return self._until(lambda: self.words(selector), selector)

    def sees(self, selector, words):
        """In any case of letters, since a style may set them in capitals."""
        what = f"“{words}” at {selector}"
        self._until(lambda: words.casefold() in self.words(selector).casefold(), what)

    def find(self, selector):
        return self._until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def fill(self, **fields):
        for name, text in fields.items():
            self.find(f"main [name={name}]").send_keys(text)

    def tap(self, name):
        """The first control on show whose name starts so, as soon as it takes a tap."""

        def tapped():
            if control := self.driver.execute_script(CONTROL, name):
                self.driver.execute_script(
                    "arguments[0].scrollIntoView({block: 'center'})", control
                )
                control.click()
            return control

        self._until(tapped, f"“{name}” to tap")
