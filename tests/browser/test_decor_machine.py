"""The casino's look and sound, on a real machine."""

from playwright.async_api import expect

from tests.browser.decor import heard, heard_in_test, member, option, preferences
from tests.browser.house import PHONE, press, type_line

MOST_HANDS = 100  # One in five pays with nothing held, so these all lose once in billions of runs.

# However slow the test, only a key or a touch can then end the splash.
_HOLD_SPLASH = """() => {
  const later = setTimeout;
  window.setTimeout = (action, ms, ...rest) => later(action, ms === 1600 ? 600_000 : ms, ...rest);
}"""


async def switch_on(page):
    await page.evaluate("location.hash = '#/'")
    await type_line(page, "/video 1")
    await expect(page.locator("video-table .splash")).to_be_attached()


async def stage(page, label):
    """Waits for Deal or Draw to be lit."""
    await expect(page.locator("video-table").get_by_role("button", name=label)).to_be_enabled()


async def test_the_first_tap_or_key_goes_through_the_splash(house):
    page = await member(house, size=PHONE)
    await page.evaluate(_HOLD_SPLASH)
    await switch_on(page)
    splash = page.locator(".splash")
    box = await page.locator("video-table").get_by_role("button", name="Deal").bounding_box()
    await page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    await stage(page, "Draw")
    assert await splash.count() == 0

    page = await house.member("bob")
    await page.evaluate(_HOLD_SPLASH)
    await switch_on(page)
    await page.keyboard.press("d")
    await stage(page, "Draw")
    assert await page.locator(".splash").count() == 0


async def test_starting_dealing_and_winning_are_heard(house):
    page = await member(house)
    await preferences(page)
    tests = ("Start-up", "Card", "Small win", "From 25", "From 200", "Above 250")
    start, card, *wins = [await heard_in_test(page, label) for label in tests]
    await press(page, "Done")
    await switch_on(page)
    assert await heard(page) == start
    await expect(page.locator(".splash")).not_to_be_attached()  # of itself
    await page.keyboard.press("d")
    await stage(page, "Draw")
    assert await heard(page) == card * 5

    await press(page, "Menu")
    await press(page, "Preferences")
    await option(page, "Deal speed", "Instant").check()
    await page.keyboard.press("d")  # It mustn't draw behind the dialog.
    await press(page, "Done")
    for _ in range(MOST_HANDS):
        await stage(page, "Draw")
        assert await page.evaluate("heard") == []
        await page.keyboard.press("d")
        await stage(page, "Deal")
        view = await page.locator("video-table").evaluate("machine => machine.view")
        if units := view["hand"]["won"] / view["unit_chips"]:
            assert await heard(page) == wins[(units >= 25) + (units >= 200) + (units > 250)]
            return
        await page.keyboard.press("d")
    raise AssertionError("no hand won")
