"""The coach in the replayer."""

import re
from types import SimpleNamespace

from playwright.async_api import expect

from tests.browser.house import check_or_call, inspect, press, type_line, view_of
from tests.browser.test_moves import heads_up


async def say(page, line):
    await press(page, "Talk, log and table menu")
    await type_line(page, line)
    await press(page, "Close")


async def test_a_review_shows_advice_at_each_step_and_jumps_to_the_costliest_mistake(house, monkeypatch):
    # With some cards neither the call nor the fold is a mistake.
    monkeypatch.setattr("door.services.tables._runner.secrets", SimpleNamespace(token_bytes=bytes))
    bob, page = await heads_up(house)
    await say(bob, "raise 18")
    for offer in ("18", "Check"):
        await expect(page.locator(".move.call")).to_contain_text(offer)
        await check_or_call(page)
    await say(bob, "bet 2")
    await expect(page.locator(".move.call")).to_contain_text("2")
    await say(page, "fold")  # at 21 to 1
    await expect(page.locator("#spoken")).to_contain_text(re.compile(r"wins? \d"))

    await page.evaluate("location.hash = '/history/1'")
    await expect(page.get_by_role("button", name="Review my play")).to_be_visible()
    await inspect(page, "review-offer")
    await press(page, "Review my play")
    advice, words = page.locator(".replay-advice"), page.locator(".replay-words")
    await expect(advice).to_contain_text("Costliest mistake: decision")
    number, cost = re.search(r"decision (\d).*(about \d+ chip)", await advice.inner_text()).groups()
    await press(page, "Next decision")
    await expect(words).to_contain_text("You call 18")
    await expect(advice).to_contain_text(re.compile(r"Chance \d+%. Pot odds 45%: 18 to play for 22"))
    await press(page, "Next decision")
    await expect(advice).to_contain_text("You chose CHECK")
    assert len((await view_of(page))["board"]) == 3
    await press(page, "Costliest mistake")
    await expect(advice).to_contain_text(re.compile(rf"^{number}\. .*A mistake: {cost}", re.DOTALL))
    await inspect(page, "review")
