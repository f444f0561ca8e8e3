import shutil
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.house import PATIENCE_MS, House

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
async def house(tmp_path):
    """A server and a browser. Any error in a page's console fails the test."""
    chromium = shutil.which("chromium")
    assert chromium, "These tests need chromium on PATH."
    async with async_playwright() as playwright, AsyncExitStack() as stack:
        house = House(tmp_path, stack)
        await house.start(playwright.chromium.launch(executable_path=chromium))
        yield house
        errors = list(house.errors)
        await house.browser.close()
    assert not errors
