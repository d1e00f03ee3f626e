import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.async_api import Playwright as AsyncPlaywright
from playwright.sync_api import Playwright, expect, sync_playwright

from tests.sites import cannot_run

# Not localhost, so the browser treats it as it would a school's plain HTTP.
HOST = "meno.school.test"
# The first is the same engine with no windows to draw, and much the cheapest.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FEATURES_OFF = [
    # Each window would load two hidden pages for its address bar, and a spare process.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Playwright relies on these, and Chromium reads only the last list that it is given.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect", "DestroyProfileOnBrowserClose"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "ThirdPartyStoragePartitioning"),
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    "PreconnectToSearch",
]
USUAL_FLAGS = [
    *("--disable-gpu", "--disable-software-rasterizer", f"--disable-features={','.join(FEATURES_OFF)}"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
]


def program(playwright: Playwright | AsyncPlaywright) -> str:
    path = next(filter(None, map(shutil.which, PROGRAMS)), playwright.chromium.executable_path)
    if not Path(path).exists():
        cannot_run("Chromium is not installed")
    return path


@contextmanager
def launcher():
    """While it is open, this thread runs an event loop, in which Django refuses to use the database."""
    with sync_playwright() as playwright:
        path = program(playwright)
        expect.set_options(timeout=20_000)
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=[*USUAL_FLAGS, *flags])
