"""The casino's Preferences, its pictures and the About box."""

from importlib import metadata

from playwright.async_api import expect

from tests.browser.decor import call, labels, member, option, preferences
from tests.browser.house import DESKTOP, PHONE, inspect, press
from tests.support.media import png

# The address of the picture that the sample's face-down card wears.
_BACK = """() => getComputedStyle(
  document.querySelector(".decor-sample .playing-card:not([data-suit])"), "::before"
).backgroundImage.slice(5, -2)"""
_COLOUR = """async (address) => {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.drawImage(image, 0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((part) => Math.round(part / 255));
}"""


async def wears(page, part):
    """Waits for a back with this in its address, and gives its rough colour."""
    await page.wait_for_function(f"(part) => ({_BACK})().includes(part)", arg=part)
    return await page.evaluate(_COLOUR, await page.evaluate(_BACK))


async def reopen(page):
    await page.reload()
    await preferences(page)


async def bring(page, path, body):
    path.write_bytes(body)
    async with page.expect_file_chooser() as chooser:
        await press(page, "Use my own picture")
    await (await chooser.value).set_files(path)


async def test_each_choice_shows_at_once_and_is_kept(house):
    page = await member(house)
    await preferences(page)
    await inspect(page, "preferences")
    sample = page.locator(".decor-sample")
    backs = await labels(page, "Card back")
    assert len(backs) == 8
    for back in backs:
        await option(page, "Card back", back).check()
        await wears(page, f"backs/{back.lower()}.svg")
    floors = set()
    for floor in await labels(page, "Background"):
        await option(page, "Background", floor).check()
        floors.add(last := await sample.evaluate("floor => getComputedStyle(floor).background"))
    assert len(floors) == 16
    for size in (PHONE, DESKTOP):
        await page.set_viewport_size(size)
        widths = []
        for label in ("Small", "Medium", "Large", "Huge"):
            await option(page, "Card size", label).check()
            widths.append(await sample.locator(".playing-card").first.evaluate("card => card.offsetWidth"))
        assert widths == sorted(set(widths))
    pauses = []
    for speed in await labels(page, "Deal speed"):
        await option(page, "Deal speed", speed).check()
        pauses.append(await call(page, "dealMs"))
    assert pauses == [0, 90, 180, 360]
    for label, asked in (("Right-click", "rightClickPresses"), ("Hint area", "showsHints")):
        assert await call(page, asked) is True
        await page.get_by_role("switch", name=label).uncheck()
        assert await call(page, asked) is False
    await option(page, "Sounds", "Clicks only").check()
    await option(page, "Small win's sound", "Random").check()
    await page.get_by_label("Volume").fill("35")

    await reopen(page)
    ticked = await page.locator(".preferences :checked ~ span").all_inner_texts()
    assert ticked == ["Desert", "Gold", "Huge", "Slow", "Clicks only", "Random"]
    await wears(page, "desert.svg")
    assert await sample.evaluate("floor => getComputedStyle(floor).background") == last
    await expect(page.get_by_label("Volume")).to_have_value("35")
    assert [await call(page, name) for name in ("rightClickPresses", "showsHints")] == [False, False]
    await option(page, "Card size", "Huge").focus()
    await page.keyboard.press("ArrowRight")  # round to Fitted
    assert await sample.evaluate("floor => getComputedStyle(floor).getPropertyValue('--casino-card')") == ""

    await page.keyboard.press("Escape")
    await expect(page.get_by_role("button", name="Casino preferences")).to_be_focused()
    await press(page, "About")
    await expect(page.get_by_role("dialog", name="About")).to_contain_text(
        f"pokerdoor {metadata.version('pokerdoor')}"
    )
    await inspect(page, "about")


async def test_a_players_picture_stays_in_their_browser(house):
    page = await member(house, size=PHONE)
    sent = []
    page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))
    page.on("websocket", lambda line: line.on("framesent", lambda frame: sent.append(len(frame))))
    await reopen(page)
    for name, body, why in (
        ("notes.png", b"not a picture", "notes.png is missing, or is not a picture"),
        ("poster.png", png("red").ljust(20 * 2**20 + 1), "poster.png is larger than 20 MB"),
    ):
        await bring(page, house.state / name, body)
        await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(why)
        await wears(page, "beacon.svg")
    await bring(page, house.state / "me.png", png("blue"))
    assert await wears(page, "data:") == [0, 0, 1]
    await reopen(page)
    assert await wears(page, "data:") == [0, 0, 1]
    await expect(option(page, "Card back", "Your own")).to_be_checked()
    assert 0 < max(sent) < 200
    await press(page, "Forget it")
    await wears(page, "beacon.svg")
    assert not await page.evaluate("JSON.stringify(localStorage).includes('data:image')")


async def test_a_sysops_back_is_offered_and_named_when_it_goes_bad(house):
    files = {"backs/club.png": png("red"), "backs/torn.png": png("red")[:20], "backs/logo.svg": b"<svg/>"}
    page = await member(house, files)
    await preferences(page)
    await option(page, "Card back", "Club").check()
    assert await wears(page, "site/") == [1, 0, 0]
    assert (await labels(page, "Card back"))[8:] == ["Club"]
    problems = page.get_by_role("dialog").get_by_role("status")
    await expect(problems).to_contain_text("backs/logo.svg is not a PNG")
    await expect(problems).to_contain_text("backs/torn.png is not a picture that this browser can show")
    await reopen(page)
    assert await wears(page, "site/") == [1, 0, 0]
    club = house.state / "backs/club.png"
    for spoil, why in (
        (lambda: club.write_bytes(png("red").ljust(2**20)), "is larger than 512 KB"),
        (club.unlink, "is missing"),
    ):
        async with house.outage():
            spoil()
        await page.reload()
        await expect(page.locator("#spoken")).to_contain_text(
            f"backs/club.png {why}. The built-in back is used."
        )
        await preferences(page)
        await wears(page, "beacon.svg")
