"""Each screen does its job, and passes inspection at both sizes."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.house import PHONE, inspect, moved_on, press, sign_up, type_line, view_of
from tests.support.client import PASSWORD
from tests.support.process import shell


async def test_door_lobby_settings_and_sysop(house):
    page = await house.visit(PHONE)
    await page.get_by_label("Name").fill("ann")
    await page.get_by_label("Password").fill(PASSWORD)
    await inspect(page, "door")
    weight = await page.evaluate(
        """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
          .reduce((sum, entry) => sum + entry.transferSize, 0)"""
    )
    assert 20_000 < weight < 200_000
    await press(page, "Come in")
    await expect(page.get_by_role("alert")).to_have_text("Nobody here is called ann yet.")

    await sign_up(page, "ann")
    bob = await house.caller("bob")
    await bob.do("start holdem")
    await bob.do("say anyone for cards?")
    chat = page.get_by_role("log", name="Chat")
    await expect(chat).to_contain_text("anyone for cards?")
    await type_line(page, "in a minute")
    await bob.expect("ann.*in a minute")
    await type_line(page, "balance")
    await expect(chat).to_contain_text("in your wallet")
    await type_line(page, "/nonsense")
    await expect(chat.locator(".line-refusal")).to_contain_text("nonsense", ignore_case=True)
    assert "nonsense" not in await bob.news()
    await expect(page.get_by_role("button", name="Join table 1", exact=True)).to_be_visible()
    await page.get_by_role("heading", name="Welcome").scroll_into_view_if_needed()
    await inspect(page, "lobby")

    await press(page, "Settings")
    await page.get_by_label("Four-colour deck").check()
    for label, password in (
        ("Old password", PASSWORD),
        ("New password", "a new one"),
        ("Repeat it", "a new one"),
    ):
        await page.get_by_label(label).fill(password)
    await press(page, "Change password")
    await expect(page.locator("#toasts")).to_contain_text("Your password is changed.")
    await expect(page.get_by_label("Old password")).to_be_empty()
    status, out, err = await shell("user", "promote", "ann", "--state", house.state)
    assert status == 0, out + err
    await page.reload()
    await expect(page.get_by_label("Four-colour deck")).to_be_checked()
    await expect(page.locator("html")).to_have_attribute("data-deck", "four")
    await inspect(page, "settings")

    await press(page, "Sysop")
    await press(page, "Kill table 1")
    await press(page, "Kill")
    await expect(page.get_by_role("group", name="Audit trail")).to_contain_text("kill", ignore_case=True)
    await inspect(page, "sysop")
    await press(page, "Kick bob")
    await inspect(page, "dialog")
    await press(page, "OK")
    await bob.closed()

    await page.go_back()
    await press(page, "Log off")
    await expect(page.get_by_role("button", name="Come in")).to_be_visible()
    assert not await page.evaluate("Object.keys(localStorage).some((key) => key.endsWith('token'))")


async def tab_to(page, name):
    for _ in range(40):
        if await page.evaluate("(name) => document.activeElement.textContent.trim() === name", name):
            return await page.keyboard.press("Enter")
        await page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}.")


async def test_a_hand_by_keyboard_alone_and_its_replay(house):
    page = await house.visit()
    await expect(page.get_by_label("Name")).to_be_focused()
    await tab_to(page, "Sign up")
    await page.keyboard.type("ann")
    await page.keyboard.press("Tab")
    await page.keyboard.type(PASSWORD + "\n")
    await expect(page.get_by_text("chips of play money")).to_be_visible()
    await tab_to(page, "Play now")

    await expect(page).to_have_title(re.compile("Your turn"))
    await expect(page.get_by_role("navigation", name="Your tables")).to_contain_text("Your turn")
    await inspect(page, "table")
    async with asyncio.timeout(60):
        while not (view := await view_of(page))["over"]:
            if view["moves"]:
                await expect(page.locator(".move.call")).to_be_enabled()
                await page.keyboard.press("k" if any(m["line"] == "check" for m in view["moves"]) else "c")
                await moved_on(page, view)
    await expect(page.locator("#spoken")).to_contain_text(re.compile(r"wins? \d"))

    await tab_to(page, "History")
    replay = page.get_by_role("link", name=f"Replay hand {view['hand']}")
    await expect(replay).to_be_visible()
    await inspect(page, "history")
    for label, mark in ("Download PHH", "variant = "), ("For a tracker", "Hold'em"):
        async with page.expect_download() as saving:
            await tab_to(page, label)
        assert mark in (await (await saving.value).path()).read_text()
    await replay.press("Enter")
    words = page.locator(".replay-words")
    first = await words.inner_text()
    await page.keyboard.press("ArrowRight")
    await expect(words).not_to_have_text(first)
    await page.keyboard.press("ArrowLeft")
    await expect(words).to_have_text(first)
    await page.get_by_label("Last step").press("Enter")
    assert (await view_of(page))["board"] == view["board"]
    await inspect(page, "replay")


async def test_a_sit_and_go_is_played_to_its_winner(house):
    page = await house.member("ann", PHONE)
    await press(page, "Tournaments")
    await page.get_by_label("Entrants").fill("2")
    await page.get_by_label("Pace").select_option("turbo")
    await inspect(page, "tournaments")
    await press(page, "Create")
    await expect(page.get_by_text("1 of 2")).to_be_visible()

    bob = await house.caller("bob")
    await bob.do("register 1")
    await expect(page.locator("poker-table")).to_be_visible()
    await press(page, "Talk, log and table menu")
    await press(page, "Standings")
    await expect(page.locator("time-left")).to_have_text(re.compile(r"[0-3]:\d\d"))
    await inspect(page, "tournament")
    await press(page, "To your table")

    async with asyncio.timeout(90):
        while "wins the tournament" not in bob.transcript:
            if "Your turn to bet" in await bob.do("turn"):
                await bob.do("allin")
            view = await page.evaluate("document.querySelector('poker-table')?.view")
            if view and view["moves"]:
                await page.locator(".move.call").click()
                await moved_on(page, view)
    winner = re.search(r"(\w+) wins the tournament", bob.transcript)[1]
    await page.goto(house.url + "#/tournaments/1")
    await expect(page.get_by_role("row", name=f"{winner} 1st")).to_contain_text("200")
