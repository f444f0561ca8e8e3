"""The machine's controls and preferences."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.house import inspect, press, type_line
from tests.browser.machines import machine_of, meter, part, player, prefer, ready

SLOW_CLICK_S = 0.8  # later than the page's own guard, so that only the click's count tells


async def test_buttons_keys_and_preferences(house):
    page = await player(house, "ann")
    keys, hint, cards = page.keyboard, page.locator(".vp-hint"), part(page, "card")
    assert "Your turn" not in await page.title()
    for units in "1234":
        await part(page, "one").click()
        await expect(page.locator("thead .lit")).to_have_text(units)
    await keys.press("u")
    await ready(page, "Draw")
    assert await meter(page, "bet") == 5
    await expect(page.locator(".vp-button[aria-disabled=true]")).to_have_count(3)
    await expect(part(page, "deal")).to_be_focused()
    for key in "qm122":
        await keys.press(key)
    await expect(page.locator(".vp-card[aria-pressed=true]")).to_have_count(1)
    await inspect(page, "machine-held")

    await prefer(page, "rightClick", "off")
    await cards.first.click(button="right")
    await ready(page, "Draw")
    await prefer(page, "rightClick", "on")
    await cards.first.click(button="right")
    await ready(page, "Deal")
    assert (await machine_of(page))["hand"]["held"] == [1]

    await part(page, "pays").hover()
    await expect(hint).to_contain_text("What each hand pays")
    await prefer(page, "hints", "off")
    await expect(hint).to_be_hidden()
    await keys.press("ArrowLeft")
    await keys.press("F1")
    await expect(page.get_by_role("dialog", name="Help: Bet Max")).to_be_visible()
    await keys.press("Escape")

    await prefer(page, "speed", "slow")
    backs = page.locator(".vp-card [data-card='??']")
    await keys.press("Enter")
    await expect(backs).not_to_have_count(0)
    await ready(page, "Draw")
    await expect(backs).to_have_count(0)
    await keys.press("Space")
    await expect(backs).not_to_have_count(0)
    await ready(page, "Deal")
    await keys.press("q")
    await expect(page.get_by_role("dialog", name="Your figures")).to_contain_text("Hands2")
    await page.wait_for_url("**/#/casino")


async def test_the_menu_and_the_trainer(house):
    page = await player(house, "ann")
    await press(page, "Menu")
    await page.get_by_label("Play for practice credits").click()
    await expect(part(page, "credits")).to_contain_text("practice")
    await press(page, "Menu")
    await page.get_by_label("Warn me before a worse hold").check()
    await page.get_by_label("Reset credits to").fill("50")
    await press(page, "Reset")
    await expect(part(page, "credits").locator("dd")).to_have_text("50")
    await press(page, "Deal")
    await ready(page, "Draw")
    await press(page, "Hint")
    await expect(page.locator(".vp-holds button")).to_have_count(32)
    await inspect(page, "machine-trainer")
    await page.locator(".vp-holds button").last.click()
    await press(page, "Draw")
    await expect(page.locator(".vp-message")).to_contain_text("Draw again to play it")
    await page.keyboard.press("d")
    await ready(page, "Deal")
    for name in ("Preferences", "About"):
        await press(page, "Menu")
        await press(page, name)
        await expect(page.get_by_role("dialog", name=name)).to_be_visible()
        await page.keyboard.press("Escape")
    await press(page, "Menu")
    await press(page, "Replay")
    await expect(page).to_have_url(re.compile(r"#/casino/replay(/\d+)?$"))


async def test_a_double_click_deals_once_and_draws_nothing(house):
    page = await player(house, "ann")
    await part(page, "deal").dblclick()
    await ready(page, "Draw")
    await part(page, "card").first.click()
    await part(page, "deal").dblclick()
    await ready(page, "Deal")
    await asyncio.sleep(SLOW_CLICK_S)
    await part(page, "deal").click()
    await ready(page, "Draw")
    await asyncio.sleep(SLOW_CLICK_S)
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    await page.reload()
    await ready(page, "Draw")
    view = await machine_of(page)
    assert (view["figures"]["hands"], view["hand"]["held"]) == (1, None)


async def test_a_hand_passes_between_the_page_and_telnet(house):
    page = await player(house, "ann")
    await press(page, "Deal")
    await ready(page, "Draw")
    dealt = (await machine_of(page))["cards"]
    await page.reload()
    await ready(page, "Draw")
    assert (await machine_of(page))["cards"] == dealt

    spy = await house.member("spy")
    await type_line(spy, "/watch 1")
    await expect(spy.locator(".vp-message")).to_contain_text("ann is choosing")
    await expect(part(spy, "deal")).to_be_hidden()

    ann = await house.caller("ann")
    ann.send("stand")
    await ann.expect("D deals again")
    assert (await machine_of(spy))["cards"] == dealt
    ann.send("deal")
    await ann.expect("Your turn to draw")
    await page.reload()
    await ready(page, "Draw")
    await press(page, "Draw")
    await ready(page, "Deal")
    assert (await machine_of(page))["figures"]["hands"] == 2
