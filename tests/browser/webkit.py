"""WebKit, which is Safari's engine: Debian's build of it for GTK, on a display that nobody sees."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.options import Options

from tests.browser.live_table import PATIENCE_S
from tests.phone.stand import until

# WebDriver has no log of a page's errors. This hears those that come after the page has loaded.
NOTE_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message ?? event.target.src), true);
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""


def _installed(name):
    path = shutil.which(name)
    assert path, f"There is no {name} on PATH. Install the packages in tests/browser/packages.txt."
    return path


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webkit_phone(home: Path):
    """Each is a browser of its own, with its own cookies."""
    with ExitStack() as stack:
        display = stack.enter_context(
            _running(_installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, text=True)
        )
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU
        }
        port = _free_port()
        stack.enter_context(_running(_installed("WebKitWebDriver"), f"--port={port}", env=env))
        until(lambda: _answers(port))
        options = Options()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        options.add_argument("--automation")
        address = ClientConfig(f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": "DIRECT"}), timeout=PATIENCE_S)
        driver = webdriver.Remote(RemoteConnection(client_config=address), options=options)
        stack.callback(driver.quit)
        driver.set_window_size(390, 820)  # or as narrow as its toolbar lets it be
        yield WebKitPhone(driver)


class WebKitPhone:
    """One guest's browser. Elements are named by CSS selectors, and each verb waits for its element."""

    def __init__(self, driver):
        self.driver = driver

    def scan(self, url):
        self.driver.get(url)
        self.driver.execute_script(NOTE_ERRORS)
        self.see("main h2")
        return self

    @property
    def errors(self):
        """Since the scan. It fails if the page has been loaded again."""
        return self.driver.execute_script("return errors")

    def see(self, selector, text="", within_s=PATIENCE_S):
        def find(driver):
            return next((each for each in driver.find_elements(By.CSS_SELECTOR, selector) if text in each.text), None)

        return self._wait(find, f"no {selector} came with {text!r}", within_s)

    def see_no(self, selector):
        self._wait(lambda driver: not driver.find_elements(By.CSS_SELECTOR, selector), f"{selector} stays", PATIENCE_S)

    def tap(self, selector, text=""):
        element = self.see(selector, text)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)  # clear of the tabs
        element.click()

    def type(self, selector, text):
        self.see(selector).send_keys(text)

    def _wait(self, condition, failure, within_s):
        """The page may redraw an element between two questions about it."""
        return WebDriverWait(self.driver, within_s, 0.02, [WebDriverException]).until(condition, failure)
