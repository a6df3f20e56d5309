"""Fixtures that show pages in headless Chromium. `conftest.py` gives them to every test."""

import os
import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


@pytest.fixture(scope="session")
def chromium():
    """The browser that ROBOSIM_CHROMIUM names, or else the one on PATH."""
    path = os.environ.get("ROBOSIM_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    assert path, "this test needs Chromium on PATH, or its path in ROBOSIM_CHROMIUM"
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def shared_page(chromium):
    """One tab for all tests, because opening one is slow, and a list that gets its problems."""
    problems = []

    def check_message(message):
        if message.type == "error":
            problems.append(f"console error: {message.text}")

    def check_request(request):
        if not request.url.startswith(("file:", "data:", "blob:", "about:")):
            problems.append(f"network request: {request.url}")

    context = chromium.new_context(offline=True)
    context.set_default_timeout(20_000)
    context.on("weberror", lambda event: problems.append(f"page error: {event.error}"))
    context.on("console", check_message)
    context.on("request", check_request)
    return context.new_page(), problems


@pytest.fixture
def browser_page(shared_page):
    """An empty Playwright page. The test fails if the page has an error or asks for the network."""
    page, problems = shared_page
    problems.clear()
    page.set_viewport_size({"width": 1280, "height": 800})
    yield page
    page.goto("about:blank")  # Playwright delivers events only while it waits for an answer.
    assert not problems, "\n".join(problems)
