"""Text is legible on every background, by the pixels that are really behind it."""

import base64

from tests.browser.decor import labels, member, option, preferences
from tests.browser.house import PHONE

AA = 4.5

# A floor that fills the window, with a panel on its left half.
_BARE_FLOOR = """() => {
  const [floor, panel] = [document.createElement("div"), document.createElement("div")];
  floor.className = "casino-floor";
  floor.style.cssText = "position: fixed; inset: 0; z-index: 99";
  panel.style.cssText = "width: 50%; height: 100%; background: var(--floor-panel)";
  floor.append(panel);
  document.querySelector("dialog").append(floor);
  window.bare = floor;
  return ["ink", "ink-soft", "accent"].map((ink) => {
    panel.style.color = `var(--floor-${ink})`;
    return getComputedStyle(panel).color;
  });
}"""
# WCAG's ratio, for each ink against the worst pixel.
_LEAST_CONTRAST = """async ([picture, inks]) => {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
  await image.decode();
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const pixels = new Set(new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer));
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const light = (parts) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, share, at) => sum + share * linear(parts[at] / 255), 0.05);
  const grounds = [...pixels].map((pixel) => light(new Uint8Array(Uint32Array.of(pixel).buffer)));
  return inks
    .map((ink) => light(ink.match(/\\d+/g)))
    .map((ink) => Math.min(...grounds.map((ground) => Math.max(ink / ground, ground / ink))));
}"""


async def test_each_ink_is_legible_on_all_sixteen_backgrounds(house):
    page = await member(house, size=PHONE)
    await preferences(page)
    least = {}
    for floor in await labels(page, "Background"):
        await option(page, "Background", floor).check()
        inks = await page.evaluate(_BARE_FLOOR)
        picture = base64.b64encode(await page.screenshot()).decode()
        await page.evaluate("bare.remove()")
        assert len(set(inks)) == 3
        least[floor] = min(await page.evaluate(_LEAST_CONTRAST, [picture, inks]))
    assert len(least) == 16
    assert {floor: ratio for floor, ratio in least.items() if ratio < AA} == {}
