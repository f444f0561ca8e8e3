"""The real server, and people who visit its page."""

import asyncio
import os
import re
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import expect

from tests.support.client import PASSWORD, Client
from tests.support.process import QUICK_SETTINGS, serving

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}
PATIENCE_MS = 20_000
AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"
INSTALLED = os.environ.get("INSTALLED_POKERDOOR")  # a wheel's command, to test in place of the checkout
_NO_ANSWER = re.compile(r"WebSocket connection to '\S+' failed")

# A switch's target is its whole label.
_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, input:not([type=checkbox])")]
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML)"""
# Preloading would add a <style>, which the page's policy forbids.
_VIOLATIONS = "axe.run({ preload: false, resultTypes: ['violations'] }).then((all) => all.violations)"
_SIDEWAYS = """() => [document.documentElement, document.querySelector("main")]
  .some((box) => box.scrollWidth > box.clientWidth)"""
# Contrast can't be judged in mid-fade. What runs for longer is a clock.
_AT_REST = """() => document.getAnimations()
  .every((motion) => motion.playState !== "running" || motion.effect.getComputedTiming().endTime > 2000)"""


class House:
    def __init__(self, state, stack):
        self.state = state
        self.errors = []
        self._stack = stack
        self._down = False
        (state / "pokerdoor.yaml").write_text(QUICK_SETTINGS)

    async def start(self, launch):
        self.browser, _ = await asyncio.gather(launch, self._serve(0))

    async def _serve(self, port):
        where = {"program": (INSTALLED,), "cwd": self.state} if INSTALLED else {}
        self.server = await self._stack.enter_async_context(serving(self.state, "--web", port, **where))
        self.port = int(re.search(r"http://\S+?:(\d+)", self.server.banner)[1])
        self.url = f"http://127.0.0.1:{self.port}/"

    @asynccontextmanager
    async def outage(self):
        """The server is killed, and afterwards started again on the same port."""
        self._down = True
        self.server.kill()
        await self.server.wait()
        yield
        await self._serve(self.port)
        self._down = False

    def _hear(self, message):
        # Chromium itself reports each call that finds the server down, and no page can stop it.
        if message.type == "error" and not (self._down and _NO_ANSWER.match(message.text)):
            self.errors.append(f"{message.text} at {message.location['url']}")

    async def visit(self, size=DESKTOP, url=None):
        """A page in a browser that has never been here."""
        context = await self.browser.new_context(
            viewport=size, has_touch=size is PHONE, permissions=["clipboard-read", "clipboard-write"]
        )
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._hear)
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        page = await context.new_page()
        await page.goto(url or self.url)
        return page

    async def member(self, name, size=DESKTOP):
        page = await self.visit(size)
        await sign_up(page, name)
        await expect(page.get_by_role("heading", name=f"Welcome, {name}")).to_be_visible()
        return page

    async def guest(self, name, link):
        page = await self.visit(PHONE, link)
        await page.get_by_label("Nickname").fill(name)
        await press(page, "Take a seat")
        return page

    async def caller(self, name):
        """A member, by telnet."""
        client = await Client.connect(self.server.telnet, name)
        self._stack.callback(client.hang_up)
        await client.log_in()
        return client


async def press(page, name):
    """Click the button or link of just this name."""
    roles = [page.get_by_role(role, name=name, exact=True) for role in ("button", "link")]
    await roles[0].or_(roles[1]).click()


async def sign_up(page, name):
    await press(page, "Sign up")
    await page.get_by_label("Name").fill(name)
    await page.get_by_label("Password").fill(PASSWORD)
    await press(page, "Create account")


async def type_line(page, line):
    await page.get_by_label("Chat or command").fill(line)
    await page.keyboard.press("Enter")


async def view_of(page):
    return await page.locator("poker-table").evaluate("table => table.view")


async def check_or_call(page):
    """Or stand pat, if it is this page's turn."""
    view = await view_of(page)
    if view["moves"]:
        await page.wait_for_function("() => document.querySelector('.move.call').ariaDisabled === 'false'")
        await page.locator(".move.call").click()
        await moved_on(page, view)


async def moved_on(page, view):
    await page.locator("poker-table").evaluate(
        """async (table, turn) => {
          while (table.isConnected && table.view.turn === turn && table.view.moves.length)
            await new Promise(requestAnimationFrame);
        }""",
        view["turn"],
    )


async def inspect(page, name):
    """At both sizes: nothing serious for axe-core, no sideways scroll, and targets of 44 pixels.

    If SCREENSHOTS names a folder, a picture of each goes there.
    """
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    own = page.viewport_size
    for size in (DESKTOP, PHONE) if own == PHONE else (PHONE, DESKTOP):
        await page.set_viewport_size(size)
        await page.wait_for_function(_AT_REST)
        if folder := os.environ.get("SCREENSHOTS"):
            await page.screenshot(path=f"{folder}/{name}-{size['width']}.png")
        found = await page.evaluate(_VIOLATIONS)
        serious = [
            (fault["id"], node["html"], node["failureSummary"])
            for fault in found
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]
        assert not serious, (name, size)
        assert not await page.evaluate(_SIDEWAYS), (name, size)
        if size is PHONE:
            assert not await page.evaluate(_SMALL_TARGETS), name
