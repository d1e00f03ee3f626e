"""One student's chat in a real browser, so that the page's own script goes through the faults too."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

from benchmarks.students import Student
from tests.sites import cannot_run

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]


@asynccontextmanager
async def watching(student: Student, problems: list[str]) -> AsyncIterator[None]:
    async with async_playwright() as playwright:
        found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
        if not Path(path := next(filter(None, found), playwright.chromium.executable_path)).exists():
            cannot_run("Chromium is not installed")
        browser = await playwright.chromium.launch(executable_path=path, args=QUIET)
        # With `trust`, the proxy's certificate is one that the run made itself.
        page = await browser.new_page(ignore_https_errors=student.trust is not None, reduced_motion="reduce")
        await page.context.add_cookies([{"name": "sessionid", "value": student.session, "url": student.urls[0]}])
        await page.goto(student.urls[0] + student.chat)
        page.on("framenavigated", lambda _: problems.append("The browser's page reloaded."))
        yield
        try:
            await expect(page.locator('[data-status="done"]')).to_have_count(len(student.replies), timeout=60_000)
            await expect(page.locator("#offline")).to_be_hidden(timeout=60_000)
        except AssertionError:
            problems.append("The browser's page did not catch up.")
        await browser.close()
