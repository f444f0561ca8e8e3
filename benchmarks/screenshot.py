"""Plays seven-card stud on a real node, and saves one seat's page and terminal as the README's picture.

    .venv/bin/pip install pillow && .venv/bin/python -m benchmarks.screenshot docs/table.png

It needs the DejaVu Sans Mono font, and Playwright and Chromium as `make browser` does.
"""

import asyncio
import shutil
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from playwright.async_api import async_playwright

from tests.support.client import PASSWORD
from tests.support.emulator import Emulator
from tests.support.pub import Pub

CELL = (12, 24)
GAP = 8
NAMES = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
DARK = dict(zip(NAMES, ("000", "a00", "0a0", "a50", "00a", "a0a", "0aa", "aaa"), strict=True))
BRIGHT = dict(zip(NAMES, ("555", "f55", "5f5", "fd3", "55f", "f5f", "5ff", "fff"), strict=True))
PALETTE = DARK | {f"bright{name}": colour for name, colour in BRIGHT.items()}
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


def picture_of(screen):
    width, height = CELL
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * width, screen.lines * height))
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], x * width, y * height
            text = "#" + (PALETTE | (BRIGHT if cell.bold else {}) | {"default": "ddd"}).get(cell.fg, cell.fg)
            ground = "#" + (PALETTE | {"default": "000"}).get(cell.bg, cell.bg)
            text, ground = (ground, text) if cell.reverse else (text, ground)
            draw.rectangle((left, top, left + width, top + height), ground)
            if cell.data in BLOCKS:
                upper, lower = (top + height * share for share in BLOCKS[cell.data])
                draw.rectangle((left, upper, left + width - 1, lower - 1), text)
            else:
                draw.text((left, top), cell.data, text, fonts[cell.bold])
    return image


async def main(path):
    with tempfile.TemporaryDirectory() as state:
        pub = Pub(Path(state))
        caller = await Emulator.connect((await pub.serve()).port)
        try:
            await caller.log_in("alice")
            friend = await pub.call("bob")
            await caller.do("start stud7\rai easy\rmaxai 7\rminai 6", "6 to 7 AIs")
            await friend.do("join 1")
            await _reach_fifth_street(pub, caller, friend)
            await friend.do("Think it over, alice.")
            await pub.clock.advance(17)
            await caller.until("Think it over")
            terminal = picture_of(caller.screen)
            caller.hang_up()
            page = await _page_of(pub, "alice", friend, terminal.height)
            both = Image.new("RGB", (page.width + GAP + terminal.width, terminal.height), "#555")
            both.paste(page)
            both.paste(terminal, (page.width + GAP, 0))
            both.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(path, optimize=True)
        finally:
            caller.hang_up()
            await pub.close()


async def _page_of(pub, name, friend, height):
    port = await pub.servers[-1].open_web()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 1100, "height": 720}, reduced_motion="reduce")
        await page.goto(f"http://127.0.0.1:{port}/")
        await page.get_by_label("Name").fill(name)
        await page.get_by_label("Password").fill(PASSWORD)
        await page.keyboard.press("Enter")
        await page.get_by_role("button", name="Fold").wait_for()
        await friend.do("Think it over, alice.")
        await page.wait_for_timeout(1000)
        picture = Image.open(BytesIO(await page.screenshot())).convert("RGB")
    return picture.resize((picture.width * height // picture.height, height), Image.Resampling.LANCZOS)


async def _reach_fifth_street(pub, caller, friend):
    """Both call, hand after hand, until it is alice's turn there with most of the table still in."""
    table_id = (await pub.node.tables.by_number(1)).row.id

    async def look():
        await pub.settle()
        return (await pub.node.tables.load(table_id)).view(1)

    while True:
        view = await look()
        hand = view.hand
        if hand and hand.options and hand.street == 2 and sum(not seat.folded for seat in hand.seats) > 5:
            return
        if hand is None or hand.options:
            caller.type("call\r" if hand else "deal\r")
            while await look() == view:
                await caller.sync()
        elif hand.actor is not None and not hand.seats[hand.actor].player.is_ai:
            await friend.do("call")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
