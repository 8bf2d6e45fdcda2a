import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Screens, launch

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def screens(browser, server):
    """Opens devices on the shared server, and fails the test if any page has a script error."""
    with Screens(browser, server) as opened:
        yield opened
