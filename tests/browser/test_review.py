"""The coach in the replayer."""

import re

from playwright.async_api import expect

from tests.browser.house import PHONE, check_or_call, inspect, press, type_line, view_of


async def test_a_review_shows_advice_at_each_step_and_jumps_to_the_costliest_mistake(house):
    page, bob = await house.member("ann"), await house.caller("bob")
    await bob.do("start holdem")
    await page.goto(f"{house.url}#/table/1")
    await type_line(page, "join 1")
    await expect(page.locator(".seat", has_text="ann")).to_be_visible()
    await bob.do("deal")
    await bob.do("raise 18")
    await expect(page.locator(".move.call")).to_contain_text("18")
    await check_or_call(page)
    await expect(page.locator(".move.call")).to_contain_text("Check")
    await check_or_call(page)
    await bob.do("bet 2")
    await expect(page.locator(".move.call")).to_contain_text("2")
    await type_line(page, "fold")  # at 21 to 1, or else the call before it was the mistake
    await expect(page.locator("#spoken")).to_contain_text(re.compile(r"wins? \d"))

    await page.goto(f"{house.url}#/history/1")
    await page.set_viewport_size(PHONE)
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
