"""Each of the ten machines, played in each way."""

import asyncio

import pytest
from playwright.async_api import expect

from door.cards.card import JOKERS, card_text
from door.games.video.gam import site_games
from tests.browser.house import DESKTOP, PHONE, sign_up
from tests.browser.machines import machine_of, meter, part, prefer, ready

CARDS = {card_text(card): card for card in (*range(52), *JOKERS)}
FITS = "box => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth"
WIN_AT_ITS_LARGEST = "document.querySelector('.won .vp-message span')?.style.setProperty('scale', '1.5')"
SIT = "line => import('./app/requests.js').then((requests) => requests.act(line))"


@pytest.mark.parametrize("way", ["click", "tap", "keys"])
async def test_every_machine_pays_by_its_table(house, way):
    page = await house.visit(PHONE if way == "tap" else DESKTOP)
    await sign_up(page, "ann")
    await expect(page.get_by_role("heading", name="Welcome, ann")).to_be_visible()
    await prefer(page, "speed", "instant")

    async def use(control, key):
        await (page.keyboard.press(key) if way == "keys" else getattr(control, way)())

    tables = site_games(house.state, pytest.fail).values()
    assert len(tables) == 10
    for number, table in enumerate(tables, 1):
        assert await page.evaluate(SIT, ["set figures off", f"video {number}"])
        await expect(page.locator(".vp-name h2")).to_have_text(table.name)
        await ready(page, "Deal")
        before = await meter(page, "credits")
        await use(part(page, "max"), "m")
        await ready(page, "Draw")
        dealt = (await machine_of(page))["cards"]
        for place in (1, 4):
            await use(part(page, "card").nth(place - 1), str(place))
        await use(part(page, "deal"), "d")
        await expect(page.locator(".vp-message")).to_contain_text("Game over")
        final = (await machine_of(page))["cards"]
        assert [a == b for a, b in zip(dealt, final, strict=True)] == [True, False, False, True, False]
        line = table.line_for([CARDS[card] for card in final], 5)
        pay = 0 if line is None else table.lines[line].pays(5)
        assert (await meter(page, "win"), await meter(page, "credits")) == (pay, before - 5 + pay)
        assert await page.locator("tr.lit .lit").all_inner_texts() == [str(pay)] * bool(pay)
        await page.evaluate(WIN_AT_ITS_LARGEST)
        boxes = (part(page, "pays"), page.locator("video-table"))
        assert all(await asyncio.gather(*(box.evaluate(FITS) for box in boxes))), table.name
