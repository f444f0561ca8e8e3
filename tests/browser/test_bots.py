"""A person's bot, as the page's dealer lets it in and sees it."""

import re

from playwright.async_api import expect

from tests.browser.house import inspect, press, type_line
from tests.support.socket_client import SocketClient


async def test_the_dealer_switches_bots_on_and_sees_the_mark(house):
    owner = await house.caller("bob")
    token = re.search(r"bot_\w{32}", await owner.do("/token new calculator"))[0]
    await owner.do("/token give calculator 200")
    host = await house.member("ann")
    await press(host, "Play now")
    await type_line(host, "hold")
    await host.goto(f"{house.url}#/table/1/host")
    await host.get_by_role("switch", name="People's bots may sit").check()
    await press(host, "Apply")
    await expect(host.locator("#toasts")).to_contain_text("Done.")
    await inspect(host, "bots-switch")
    bot = await SocketClient.connect(house.server.web)
    try:
        await bot.enter("login", token=token)
        await bot.do("join 1")
        await press(host, "To the table")
        await expect(host.locator('[data-name="calculator[BOT]"] .seat-ai')).to_have_text("[BOT]")
        await inspect(host, "bots-seat")
    finally:
        await bot.close()
