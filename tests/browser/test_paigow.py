"""Pai gow on the page. The server is in this process, so that its deck can be stacked and its clock moved."""

import asyncio
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from door.chips import Purse
from tests.browser.house import DESKTOP, PHONE, House, inspect, press, type_line
from tests.paigow.conftest import stack  # noqa: F401
from tests.paigow.test_table import LOSER, QUADS, SPLITTER, WINNER

KINGS = "Ks Kd 9c 7h 5d 4c 2s"
QUEEN_HIGH = "Qh Td 9c 7h 5d 4c 2s"
ACE_HIGH = "Ah Td 9c 7h 5d 4c 2s"

# A packet, its low hand by place, the dealer's packet, the deciders, and what each bet nets:
# 25 on the main bet, 5 on Fortune, and at Face Up 5 on Push Ace High.
ROUNDS = {
    101: [(WINNER, (3, 4), KINGS, "", [23, -5]), (QUADS, (1, 2), KINGS, "", [23, 150])],
    102: [(WINNER, (3, 4), KINGS, "", [25, -5]), (WINNER, (3, 4), QUEEN_HIGH, "", [0, -5])],
    103: [(SPLITTER, (3, 4), KINGS, "Ac 9s", [25, -5]), (SPLITTER, (3, 4), KINGS, "9h 9s", [-25, -5])],
    104: [(LOSER, (2, 3), KINGS, "", [-25, -5, -5]), (WINNER, (3, 4), ACE_HIGH, "", [0, -5, 25])],
}


@pytest.fixture
async def house(pub, tmp_path):
    async def run_the_clock():  # A deal falls due at once, but only a moving clock calls it.
        while True:
            await asyncio.sleep(0.05)
            await pub.clock.advance(0)

    house = House(tmp_path, None)
    house.url = f"http://127.0.0.1:{await (await pub.serve()).open_web()}/"
    async with async_playwright() as playwright:
        house.browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        running = asyncio.create_task(run_the_clock())
        yield house
        running.cancel()
        errors = list(house.errors)
        await house.browser.close()
    assert not errors


@pytest.fixture
def deck(stack):  # noqa: F811
    return stack


async def wallet(pub, name):
    return await pub.node.store.ledger.balance(Purse((await pub.node.accounts.require(name)).id))


async def go(page, line):
    await page.evaluate("location.hash = '#/'")
    await expect(page.locator("paigow-table")).to_have_count(0)
    await type_line(page, line)
    await expect(page.locator("paigow-table")).to_be_visible()


async def phase(page, name):
    await expect(page.locator("paigow-table")).to_have_attribute("data-phase", name)


def control(page, name):
    return page.locator("paigow-table").get_by_role("button", name=name)


def card(page, place):
    return page.locator(".pg-rack button").nth(place - 1)


async def use(page, how, target, key):
    await expect(target).to_be_enabled()
    await (page.keyboard.press(key) if how == "keys" else target.tap() if how == "touch" else target.click())


async def drag(page, how, source, target):
    boxes = [await each.bounding_box() for each in (source, target)]
    start, end = ({"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2} for box in boxes)
    if how == "mouse":
        await page.mouse.move(**start)
        await page.mouse.down()
        await page.mouse.move(**end, steps=3)
        await page.mouse.up()
        return
    screen = await page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.mark.parametrize("width", [640, 740])
async def test_a_phone_on_its_side_shows_the_whole_round(house, deck, width):
    page = await house.member("ann", {"width": width, "height": 360})
    await go(page, "join 104")
    deck(WINNER, dealer=KINGS)
    for name in ("Chip of 25", "Main bet", "Chip of 5", "Fortune bet", "Push Ace High bet"):
        await control(page, name).first.click()
    for names, then in (["Deal"], "setting"), (["House way", "Set hands"], "betting"):
        for name in names:
            await control(page, name).click()
        await phase(page, then)
        for part in (".pg-dealer", ".pg-own", ".pg-spots", ".pg-buttons"):
            await expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    await expect(page.locator(".pg-paid")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("how", ["mouse", "touch", "keys"])
async def test_each_variant_pays_by_its_tables(house, pub, deck, how):
    page = await house.member("ann", PHONE if how == "touch" else DESKTOP)
    await page.emulate_media(reduced_motion="reduce")
    chips = 1000
    for table, rounds in ROUNDS.items():
        await go(page, f"join {table}")
        await use(page, how, control(page, "Chip of 25"), "3")
        await use(page, how, control(page, "Main bet"), "m")
        await use(page, how, control(page, "Chip of 5").first, "2")
        await use(page, how, control(page, "Fortune bet"), "f")
        if table == 104:
            await use(page, how, control(page, "Push Ace High bet"), "p")
        for again, (packet, low, dealer, deciders, nets) in enumerate(rounds):
            deck(packet, dealer=dealer, deciders=deciders)
            await use(page, how, control(page, "Bet again" if again else "Deal"), "d")
            await phase(page, "setting")
            await expect(page.locator(".pg-dealer [data-suit]")).to_have_count(7 if table == 104 else 0)
            for place in low:
                if again and how != "keys":
                    await drag(page, how, card(page, place), page.locator(".pg-low-tray"))
                else:
                    await use(page, how, card(page, place), str(place))
                await expect(card(page, place)).to_have_attribute("aria-pressed", "true")
            await use(page, how, control(page, "Set hands"), "s")
            await phase(page, "betting")
            chips += sum(nets)
            await expect(page.locator(".pg-paid .pg-tag")).to_have_text(
                [f"{n:+}" if n else "Push" for n in nets]
            )
            await expect(page.locator(".pg-dealer [data-suit]")).to_have_count(7)
            await expect(page.locator(".pg-wallet")).to_have_text(f"{chips:,}")
            assert await wallet(pub, "ann") == chips
        if how == "touch":
            await press(page, "Talk, log and table menu")
        await press(page, "Leave")
        await expect(page).to_have_url(f"{house.url}#/casino")


async def test_a_foul_is_explained_and_a_double_click_bets_once(house, pub, deck):
    page = await house.member("ann")
    await go(page, "join 104")
    await inspect(page, "paigow-empty")
    await page.keyboard.press("t")
    await expect(page.get_by_role("row", name="Four of a kind")).to_contain_text("30 to 1")
    await expect(page.get_by_role("row", name="Both ace high")).to_contain_text("40 to 1")
    await inspect(page, "paigow-pays")
    await page.keyboard.press("Escape")

    for key in "pm":
        await page.keyboard.press(key)
    await control(page, "Deal").click()
    await expect(page.locator("#toasts")).to_contain_text("at most half the main wager")
    await control(page, "Clear").click()
    await expect(page.locator(".pg-wallet")).to_have_text("1,000")

    deck(WINNER)
    deck(WINNER)
    for key in "3m":
        await page.keyboard.press(key)
    await control(page, "Deal").dblclick()
    await phase(page, "setting")
    assert await wallet(pub, "ann") == 975
    await card(page, 1).press("Enter")
    await card(page, 2).press("Space")
    await expect(page.locator(".pg-status")).to_contain_text(
        "the low hand (pair of aces) would beat the high"
    )
    await expect(control(page, "Set hands")).to_be_disabled()
    await inspect(page, "paigow-foul")
    await drag(page, "mouse", card(page, 1), card(page, 7))
    await expect(card(page, 1)).to_have_attribute("aria-pressed", "false")
    await control(page, "House way").click()
    await expect(page.locator(".pg-setter .pg-name")).to_have_text(
        ["Low hand: queen-jack", "High hand: pair of aces"]
    )
    await control(page, "Set hands").dblclick(delay=80)  # The second click lands on Bet again.
    await phase(page, "betting")
    await expect(control(page, "Bet again")).to_be_enabled()
    assert await wallet(pub, "ann") == 1025
    await control(page, "Bet again").dblclick(delay=80)
    await phase(page, "setting")
    assert await wallet(pub, "ann") == 1000


async def test_a_hand_passes_between_the_page_and_telnet(house, pub, deck):
    deck(WINNER)
    deck(WINNER)
    page = await house.member("ann")
    await go(page, "join 102")
    await page.keyboard.press("m")
    await control(page, "Deal").click()
    await phase(page, "setting")
    ann = await pub.call("ann")
    ann.send("set 34")
    await ann.expect("ann wins 5")
    ann.send("bet 40")
    await ann.expect("Your turn to set")
    await page.get_by_role("button", name="Reconnect").click()
    await phase(page, "setting")
    await control(page, "House way").click()
    await control(page, "Set hands").click()
    await expect(page.locator(".pg-wallet")).to_have_text("1,045")
    assert await wallet(pub, "ann") == 1045


async def test_a_full_table_on_a_phone(house, pub, deck):
    deck(WINNER, SPLITTER, LOSER, dealer=ACE_HIGH.replace("4c", "4d"))
    others = [await pub.call(f"Wolfgang_Amadeus_Mo{n}") for n in range(5)]
    page = await house.member("ann", PHONE)
    await go(page, "join 104")
    for other in others:
        await other.do("join 104")
    for other in others[:4]:
        await other.do("bet 125")
    await expect(page.get_by_role("timer")).to_contain_text("Deal in")
    for key in "fp3m":
        await page.keyboard.press(key)
    await inspect(page, "paigow-betting")
    await control(page, "Deal").tap()
    await expect(page.locator(".pg-wallet")).to_have_text("965")
    await control(page, "Take back").tap()
    await expect(page.locator(".pg-wallet")).to_have_text("1,000")
    for key in "m2fp":
        await page.keyboard.press(key)
    await control(page, "Deal").tap()
    await phase(page, "waiting")
    await pub.clock.advance(30)
    await phase(page, "setting")
    await others[0].do("house")
    await expect(page.locator(".pg-seat-status")).to_have_text(["Set", *["Setting"] * 3, "Sitting out"])
    await expect(page.locator(".pg-seat [data-suit]")).to_have_count(0)
    await control(page, "House way").tap()
    await inspect(page, "paigow-setting")
    assert await page.locator(".pg-cloth").evaluate("cloth => cloth.scrollHeight <= cloth.clientHeight")

    await pub.clock.advance(60)
    await expect(page.locator(".pg-paid .pg-tag")).to_have_text(["Push", "-5", "+25"])
    await inspect(page, "paigow-paid")
    assert await page.locator(".pg-cloth").evaluate("cloth => cloth.scrollHeight <= cloth.clientHeight")
    await page.locator(".pg-seat").first.tap()
    await expect(page.get_by_role("dialog")).to_contain_text("Pair of queens")
    await inspect(page, "paigow-seat")

    watcher = await house.member("spy", PHONE)
    await go(watcher, "watch 104")
    await expect(watcher.locator(".pg-seat")).to_have_count(6)
    await inspect(watcher, "paigow-watching")
    await others[4].do("stop")
    await control(watcher, "Take a seat").tap()
    await phase(watcher, "betting")
