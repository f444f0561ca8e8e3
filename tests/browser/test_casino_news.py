"""What the casino tells a player, and when: the jackpot, the log and the call to move."""

import re

from playwright.async_api import expect

from tests.browser.house import inspect, press
from tests.browser.machines import meter, part, prefer, ready
from tests.browser.test_paigow import control, go, house, phase  # noqa: F401
from tests.video.conftest import stack  # noqa: F401

TERMINAL = re.compile("HOLD|BET|STOP|QUIT|RULES|SET |D deals|Units bet| to 1")

# What the felt and the log hold, each time that either changes.
WATCH = """() => {
  window.seen = [];
  const note = () => seen.push({
    down: document.querySelectorAll(".vp-card [data-card='??']").length,
    log: document.querySelector(".hand-log").textContent,
    jackpot: document.querySelector(".vp-jackpot b").textContent,
  });
  new MutationObserver(note).observe(document.querySelector("main"), { subtree: true, childList: true });
}"""


async def test_the_jackpot_grows_and_is_not_given_away_before_the_cards_turn(house, pub, stack):  # noqa: F811
    boss = await pub.call("boss", sysop=True)
    await boss.do("config video.jackpot_percent 1")
    await boss.do("config video.unit_chips 40")
    page = await house.member("ann")
    await prefer(page, "speed", "instant")
    await page.goto(house.url + "#/casino")
    await expect(page.locator(".cabinet").first).to_contain_text("jackpot 160,000")
    await press(page, "Play Jacks or Better for chips")
    await expect(part(page, "jackpot")).to_have_text("Jackpot 160,000")
    stack("2c 4d 9h Js 7c 3d 5h 8s Tc Kd")
    for label in "Deal", "Draw":
        await ready(page, label)
        await page.keyboard.press("d")
    await ready(page, "Deal")
    stack("2c 4d 9h Js 7c 3d 5h 8s Tc Kd")
    await page.keyboard.press("u")  # A smaller bet doesn't play for the jackpot, but still sees it.
    await expect(page.locator("thead .lit")).to_have_text("1")
    for label in "Deal", "Draw":
        await ready(page, label)
        await page.keyboard.press("d")
    await ready(page, "Deal")
    await expect(part(page, "jackpot")).to_have_text("Jackpot 160,002")
    await page.goto(house.url + "#/casino")
    await expect(page.locator(".jackpot-sign b")).to_have_text(re.compile(r"\d,002$"))
    await inspect(page, "hall-jackpot")

    await press(page, "Back to your machine")
    await prefer(page, "speed", "slow")
    stack("2c 4d 9h Js 7c Th Ah Kh Jh Qh")
    await press(page, "Bet Max")
    await ready(page, "Draw")
    prize = await part(page, "jackpot").locator("b").inner_text()
    await page.evaluate(WATCH)
    await page.keyboard.press("d")
    await expect(page.locator(".hand-log")).to_contain_text("the jackpot")
    turning = [each for each in await page.evaluate("seen") if each["down"]]
    assert {("wins" in each["log"], each["jackpot"]) for each in turning} == {(False, prize)}
    assert await meter(page, "win") == int(prize.replace(",", "")) > 160_000
    await expect(part(page, "jackpot")).not_to_contain_text(prize)
    await expect(page.locator(".hand-log")).not_to_contain_text(TERMINAL)
    await inspect(page, "machine-jackpot")


async def test_pai_gow_calls_for_a_bet_only_when_a_clock_runs(house, pub):  # noqa: F811
    page = await house.member("ann")
    await go(page, "join 101")
    await control(page, "Chip of 25").click()
    await control(page, "Main bet").click()
    await control(page, "Deal").click()
    await phase(page, "setting")
    await expect(page).to_have_title(re.compile("Your turn"))
    await inspect(page, "paigow-setting")
    await control(page, "House way").click()
    await control(page, "Set hands").click()
    await expect(page.locator(".hand-log")).to_contain_text("Dealer:")
    assert "Your turn" not in await page.title()
    await expect(page.locator(".table-tabs .due")).to_have_count(0)
    for told in ".hand-log", "#spoken":
        await expect(page.locator(told)).not_to_contain_text(TERMINAL)
    await inspect(page, "paigow-paid")
    bob = await pub.call("bob")
    await bob.do("join 101")
    await bob.do("bet 25")
    await expect(page).to_have_title(re.compile("Your turn"))
