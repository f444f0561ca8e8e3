"""A whole poker night: a desktop, a phone and a telnet caller."""

import asyncio
import csv
import re

from playwright.async_api import expect

from tests.browser.house import check_or_call, inspect, press, type_line, view_of
from tests.support.client import Client


async def open_the_table(host):
    """Returns the invite link."""
    await press(host, "Open the table")
    return await host.get_by_label("Invite link", exact=True).input_value()


async def everyone_moves(pages, caller):
    if turn := re.findall(r"Your turn to (bet|draw)", await caller.do("turn")):
        await caller.do("call" if turn[-1] == "bet" else "stand")
    for page in pages:
        await check_or_call(page)


async def deal(host, pages, variant):
    await type_line(host, "deal")
    for page in pages:
        await page.wait_for_function(
            """(variant) => {
              const { view } = document.querySelector("poker-table");
              return view.terms.variant === variant && !view.over && view.cards.length;
            }""",
            arg=variant,
        )


async def play_out(pages, caller):
    async with asyncio.timeout(60):
        while not (view := await view_of(pages[0]))["over"]:
            await everyone_moves(pages, caller)
    assert any(seat.get("won") for seat in view["seats"])


async def change_game(host, variant):
    await press(host, "Host")
    await host.get_by_role("combobox", name="Game").select_option(variant)
    await press(host, "Apply")
    await expect(host.locator("#toasts")).to_contain_text("Done.")
    await press(host, "To the table")


async def by_telnet(house, *answers):
    caller = await Client.connect(house.server.telnet, "tel")
    for answer in answers:
        caller.send(answer)
    await caller.expect("Name:")
    return caller, await caller.news()


async def test_a_night_of_three_games_survives_a_refresh_and_a_restart(house):
    host = await house.member("ann")
    await host.get_by_role("link", name="Host a night").click()
    link = await open_the_table(host)
    await expect(host.get_by_role("note")).to_contain_text("works only on this computer")
    await press(host, "Copy link")
    await expect(host.locator("#toasts")).to_contain_text("copied")
    assert await host.evaluate("navigator.clipboard.readText()") == link
    await host.get_by_label("Between hands").fill("120")
    await host.get_by_label("Turn").fill("120")
    await press(host, "Apply")
    await expect(host.locator("#toasts")).to_contain_text("Done.")
    code = await host.locator(".invite .stack code").inner_text()

    guest = await house.guest("gus", link)
    await expect(guest.locator("poker-table")).to_contain_text("ann")
    caller, welcome = await by_telnet(house, code, "tel")
    own_code = re.search(r"[Pp]ersonal code\W+(?:is )?([A-Z0-9-]{8,})", welcome)[1]
    await expect(host.get_by_role("button", name="Boot tel")).to_be_visible()
    await inspect(host, "host")
    await press(host, "To the table")
    pages = host, guest

    await caller.do("<b>good luck</b>")
    await expect(host.get_by_role("log", name="Table talk")).to_contain_text("tel <b>good luck</b>")
    await press(guest, "Talk, log and table menu")
    await type_line(guest, "you too")
    await caller.expect("gus.*you too")
    await inspect(guest, "drawer")
    await press(guest, "Close")

    await deal(host, pages, "holdem")
    await everyone_moves(pages, caller)
    cards = (await view_of(guest))["cards"]
    await guest.reload()
    assert (await view_of(guest))["cards"] == cards
    await play_out(pages, caller)

    await change_game(host, "draw")
    await deal(host, pages, "draw")
    await everyone_moves(pages, caller)
    before = [await view_of(page) for page in pages]
    async with house.outage():
        await expect(guest.get_by_text("Cut off")).to_be_visible()
        await expect(guest.locator(".move[aria-disabled=false]")).to_have_count(0)
    caller.hang_up()
    caller, _ = await by_telnet(house, own_code)
    for page, old in zip(pages, before, strict=True):
        await expect(page.get_by_text("Cut off")).to_be_hidden()
        new = await view_of(page)
        assert (new["hand"], new["cards"], new["pot"]) == (old["hand"], old["cards"], old["pot"])
    await play_out(pages, caller)

    await change_game(host, "stud7")
    await deal(host, pages, "stud7")
    await everyone_moves(pages, caller)
    await inspect(guest, "stud")
    await play_out(pages, caller)
    assert len((await view_of(guest))["cards"]) == 7

    won = {seat["name"]: seat["stack"] - 200 for seat in (await view_of(host))["seats"]}
    await press(guest, "Talk, log and table menu")
    await press(guest, "Ledger")
    await expect(guest.get_by_role("rowheader")).to_have_count(3)
    names = await guest.get_by_role("rowheader").all_inner_texts()
    nets = await guest.locator("tbody .net").all_inner_texts()
    assert dict(zip(names, map(int, nets), strict=True)) == won
    await inspect(guest, "ledger")
    async with guest.expect_download() as saving:
        await press(guest, "Download CSV")
    rows = list(csv.reader((await (await saving.value).path()).read_text().splitlines()))
    assert {"ann", "gus", "tel"} <= {cell for row in rows for cell in row}

    await press(host, "Host")
    await press(host, "End the night")
    await press(host, "Yes")
    await expect(host.get_by_role("link", name="Play again")).to_be_visible()
    await expect(host.locator("tbody .net")).to_have_text(nets)
    caller.hang_up()


async def test_a_host_admits_stakes_and_boots_a_member_who_came_by_the_link(house):
    host = await house.member("ann")
    await host.get_by_role("link", name="Host a night").click()
    await host.get_by_label("wait for my word").check()
    await inspect(host, "new-night")
    link = await open_the_table(host)
    await press(host, "Pause")
    await expect(host.get_by_role("button", name="Resume")).to_be_visible()
    await press(host, "To the table")
    bob = await house.member("bob")
    await bob.goto(link[:-4])
    await expect(bob.get_by_role("heading", name="About that invite")).to_be_visible()
    await bob.goto(link)
    await press(host, "Admit bob")
    await expect(bob.locator("poker-table")).to_contain_text("bob")

    await press(host, "Host")
    await press(host, "Stake bob")
    await host.get_by_role("dialog").get_by_role("textbox").fill("50")
    await press(host, "OK")
    await expect(bob.locator("poker-table")).to_contain_text("250")
    await press(host, "Boot bob")
    await press(host, "Boot")
    await expect(bob.locator("poker-table")).to_be_hidden()
