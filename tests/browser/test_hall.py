"""The casino's hall, and Replay in pictures."""

import re

from playwright.async_api import expect

from tests.browser.house import PHONE, inspect, press, type_line, view_of
from tests.support.client import PASSWORD
from tests.support.process import shell
from tests.support.pub import Pub

ROYAL_SEED, ROYAL_HOLD = (54861).to_bytes(32), "1 2 4 5"
HANDS = 30  # more than one answer holds


async def regular(house, monkeypatch):
    """Ann, whose first hand was a royal, at a page."""
    async with house.outage():
        with (house.state / "pokerdoor.yaml").open("a") as settings:
            settings.write("video:\n  jackpot_percent: 1\n")
        pub = Pub(house.state)
        ann = await pub.call("ann", sysop=True)
        await ann.do("video 1")
        with monkeypatch.context() as patch:
            patch.setattr("door.services.video._arcade.secrets.token_bytes", lambda size: ROYAL_SEED)
            await ann.do("deal")
        await ann.do(f"hold {ROYAL_HOLD}")
        await ann.do("video deuces")
        for _ in range(HANDS - 1):
            await pub.clock.advance(2)
            await ann.do("deal")
            await ann.do("hold 2 5")
        await ann.do("quit")
        await pub.close()
    page = await house.visit(PHONE)
    await page.get_by_label("Name").fill("ann")
    await page.get_by_label("Password").fill(PASSWORD)
    await press(page, "Come in")
    return page


async def test_the_hall(house, monkeypatch):
    page = await regular(house, monkeypatch)
    await expect(page.locator(".tiles").get_by_role("link", name="Learn")).to_have_attribute(
        "href", "#/learn"
    )
    await expect(page.locator(".places a")).to_have_count(7)
    await inspect(page, "lobby-casino")
    await page.locator(".tiles").get_by_role("link", name="Casino").click()
    await expect(page.locator(".cabinet")).to_have_count(10)
    await expect(page.locator(".cabinet").first).to_contain_text("99.5439% return", timeout=90_000)
    bob = await house.caller("bob")
    await bob.do("join 102")
    await expect(page.locator(".pit-table", has_text="Table 102")).to_contain_text("bob (1 of 6)")
    await expect(page.locator(".jackpot-sign")).to_contain_text(re.compile(r"\d,\d{3}"))
    await inspect(page, "hall")
    await expect(page.locator(".royals li")).to_contain_text([re.compile(r"4,000 chips.*Jacks or Better")])
    await expect(page.locator(".figures")).to_contain_text(f"Hands{HANDS}")
    async with page.expect_download() as saving:
        await press(page, "Download your LOG")
    _, log, _ = await shell("export", "--player", "ann", "--format", "log", "--state", house.state)
    assert (await (await saving.value).path()).read_bytes() == log.encode()
    await inspect(page, "hall-record")

    for label, practice in ("Practice at Deuces Wild", True), ("Play Jacks or Better for chips", False):
        await press(page, label)
        await page.wait_for_function(
            """(practice) => document.querySelector("video-table")?.view?.practice === practice""",
            arg=practice,
        )
        await expect(page.locator(".table-tabs")).to_contain_text(label.split()[-2 if practice else 1])
        await page.goto(house.url + "#/casino")
        await expect(page.get_by_role("link", name="Back to your machine")).to_be_visible()
    await press(page, "Replay your hands")
    await expect(page.get_by_role("heading", name=f"Hand {HANDS}")).to_be_visible()
    await page.keyboard.press("Escape")
    await expect(page.locator("video-table")).to_be_visible()
    await page.goto(house.url + "#/casino")
    await press(page, "Sit down at table 102")
    await expect(page).to_have_url(re.compile("#/table/102$"))


async def test_replay(house, monkeypatch):
    page = await regular(house, monkeypatch)
    await press(page, "History")
    await press(page, "Replay hand 2")
    title, box = page.get_by_role("heading", level=1), page.get_by_label("Which of your hands")
    await expect(title).to_have_text("Hand 2")
    await expect(page.get_by_role("group", name="Dealt").locator(".past-mark")).to_have_text(
        ["", "Held", "", "", "Held"]
    )
    await page.keyboard.press("Enter")
    await expect(page.locator(".past-outcome")).to_contain_text("paid 4,000 chips")
    drawn = page.get_by_role("group", name="Drawn").locator(".card-place")
    assert {await card.get_attribute("data-card") for card in await drawn.all()} in [
        {rank + suit for rank in "TJQKA"} for suit in "cdhs"
    ]
    await inspect(page, "video-replay")
    for key, hand in (
        *(("Enter", HANDS), ("+", HANDS), ("-", HANDS - 1), ("PageDown", HANDS - 11)),
        *(("+", HANDS - 10), ("PageUp", HANDS)),
    ):
        await page.keyboard.press(key)
        await expect(title).to_have_text(f"Hand {hand}")
        await expect(box).to_have_value(str(hand))
    for typed, hand in ("7", 7), ("", 7), ("999", HANDS), ("0", 1):
        await box.fill(typed)
        await box.press("Enter")
        await expect(box).to_have_value(str(hand))
        await expect(title).to_have_text(f"Hand {hand}")
    await press(page, "Later hand")
    await page.reload()
    await expect(title).to_have_text("Hand 2")
    await page.keyboard.press("Escape")
    await expect(title).to_have_text("Casino")
    await page.goto(house.url + "#/casino/replay/999")
    await expect(page.get_by_text("There is no hand 999.")).to_be_visible()


async def test_a_guest_has_no_casino(house):
    host = await house.member("ann")
    await type_line(host, "start private holdem")
    await expect(host.locator("poker-table")).to_be_visible()
    page = await house.guest("gus", f"{house.url}#/t/{(await view_of(host))['private']['code']}")
    await expect(page.locator("poker-table")).to_be_visible()
    await expect(page.locator(".places a[href='#/casino']")).to_have_count(0)
    await page.goto(house.url + "#/casino")
    await expect(page.locator(".nothing")).to_contain_text("guest", ignore_case=True)
    await page.goto(house.url + "#/casino/replay")
    await expect(page.locator(".nothing")).to_contain_text("no finished hands of video poker")
