"""Starts each of the three browser engines under WebDriver, with no window on the screen."""

import contextlib
import os
import shutil
import subprocess

import pytest
from selenium import webdriver

from tests.helpers import ROOT

# Far from UTC, so that a page which took the date from UTC would open the wrong daily.
TIME_ZONE = "Asia/Tokyo"
ENVIRONMENT = os.environ | {"TZ": TIME_ZONE}


def program(name):
    """Its path. A variable such as CHROMIUM or FIREFOX_ESR names another."""
    wanted = os.environ.get(name.upper().replace("-", "_"), name)
    path = shutil.which(wanted) or shutil.which(wanted, path=ROOT / "build/tools/bin")
    assert path, f"{wanted} is not on the PATH: run tests/ports/install-tools"
    return path


def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    for flag in ("--headless", "--disable-gpu", "--disable-dev-shm-usage", offline):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium will not start as root with one.
    service = webdriver.ChromeService(program("chromedriver"), env=ENVIRONMENT)
    return webdriver.Chrome(options, service)


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("browser.download.folderList", 2)  # The next line's folder
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    service = webdriver.FirefoxService(program("geckodriver"), env=ENVIRONMENT)
    return webdriver.Firefox(options, service)


@contextlib.contextmanager
def webkit(_downloads):
    """Safari's engine. It has no headless mode, so it gets a screen that nobody sees."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            no_gpu = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            environment = ENVIRONMENT | display | no_gpu
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


BROWSERS = {"chromium": chromium, "firefox": firefox, "webkit": webkit}


def only_in(*names):
    """Marks a test that needs what the other browsers' drivers cannot do."""
    return pytest.mark.parametrize("browser", names, indirect=True)


# For a slow test of the page's own logic, where other tests cover all that it asks of a browser.
in_one_browser = only_in("chromium")
