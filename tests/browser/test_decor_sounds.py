"""Which of the casino's sounds is started, and when."""

import pytest
from playwright.async_api import expect

from tests.browser.decor import call, heard, heard_in_test, member, option, preferences
from tests.browser.house import press
from tests.support.media import wav

TESTS = ("Start-up", "Card", "Small win", "From 25", "From 200", "Above 250")
WINS = {
    1: "Small win",
    24: "Small win",
    25: "From 25",
    199: "From 25",
    200: "From 200",
    250: "From 200",
    251: "Above 250",
    4000: "Above 250",
}
_PEAKS = """async () => {
  const { TUNES } = await import("./decor/tunes.js");
  return Promise.all(Object.values(TUNES).map(async (tune) => {
    const studio = new OfflineAudioContext(1, 6 * 22050, 22050);
    tune(studio.destination, 0);
    return (await studio.startRendering()).getChannelData(0).reduce((a, b) => Math.max(a, Math.abs(b)));
  }));
}"""


async def everything(page, end):
    """What is heard as a machine starts, deals and pays. The card's test, `end`, shows that all is over."""
    await page.evaluate("""async () => {
      const decor = await import("./decor/decor.js");
      const floor = document.createElement("div");
      for (const step of [() => decor.switchOn(floor), decor.playCardClick, () => decor.playWin(25)]) {
        step();
        await (await import("./decor/site.js")).site();
        await new Promise(requestAnimationFrame);
      }
    }""")
    before = await page.evaluate("heard.splice(0)")
    assert await heard_in_test(page, "Card") == end
    return before


async def test_the_built_in_sounds(house):
    page = await member(house)
    await preferences(page)
    sounds = {label: await heard_in_test(page, label) for label in TESTS}
    assert len({tuple(notes) for notes in sounds.values()}) == len(TESTS)
    for units, label in WINS.items():
        await call(page, "playWin", 0)
        await call(page, "playWin", units)
        assert await heard(page) == sounds[label], units

    await option(page, "Small win's sound", "Random").check()
    small = set()
    for luck in (0, 0.3, 0.6, 0.99):
        await page.evaluate("luck => { Math.random = () => luck }", luck)
        await call(page, "playWin", 24)
        small.add(tuple(await heard(page)))
    assert len(small) == 4
    assert small & {tuple(notes) for notes in sounds.values()} == {tuple(sounds["Small win"])}

    start, card, win = sounds["Start-up"], sounds["Card"], sounds["From 25"]
    for which, speed, expected in (
        ("All", "Fast", start + card + win),
        ("All", "Instant", start + win),
        ("Clicks only", "Instant", []),
        ("Clicks only", "Slow", card),
        ("None", "Slow", []),
    ):
        await option(page, "Sounds", which).check()
        await option(page, "Deal speed", speed).check()
        assert await everything(page, card) == expected, (which, speed)

    await option(page, "Sounds", "All").check()
    for volume, gain in (("100", 1), ("50", 0.25)):
        await page.get_by_label("Volume").fill(volume)
        await heard(page)
        await heard_in_test(page, "From 25")
        assert await page.evaluate("gains.at(-1)") == pytest.approx(gain)

    await page.evaluate("import('./table/sounds.js').then((table) => table.yourTurn())")
    assert await heard(page) == [659, 988]  # The poker table has the same speaker.

    await press(page, "Done")
    await page.get_by_role("switch", name="Sounds").uncheck()
    await preferences(page)
    await expect(page.get_by_text("Sounds are off for the whole page")).to_be_visible()
    assert await everything(page, card) == []


async def test_no_built_in_sound_is_silent_or_clipped(house):
    peaks = await (await house.visit()).evaluate(_PEAKS)
    assert 0.05 < min(peaks) < max(peaks) < 1, peaks


async def test_a_sysops_wav_files_replace_them_unless_they_are_bad(house):
    names = ("start", "card", "small1", "medium", "large", "top")
    files = {f"sounds/{name}.wav": wav(tenths / 10) for tenths, name in enumerate(names, 2)}
    page = await member(house, files)
    await preferences(page)
    sounds = {label: await heard_in_test(page, label) for label in TESTS}
    assert list(sounds.values()) == [[f"0.{tenths} s"] for tenths in range(2, 8)]
    for units, label in WINS.items():
        await call(page, "playWin", units)
        assert await heard(page) == sounds[label], units

    async with house.outage():
        (house.state / "sounds/top.wav").write_bytes(wav(1)[:24])
        (house.state / "sounds/large.wav").write_bytes(b"ID3 an MP3")
    await page.reload()
    await preferences(page)
    for label, why in (
        ("Above 250", "sounds/top.wav is missing, or this browser can't play it."),
        ("From 200", "sounds/large.wav is not an uncompressed WAV file."),
    ):
        assert (await heard_in_test(page, label))[0] == 392  # the fanfare's first note
        problems = page.get_by_role("dialog").get_by_role("status")
        await expect(problems).to_contain_text(f"{why} The built-in sound is used.")
