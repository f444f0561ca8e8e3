"""Steps that the tests of the casino's look and sound share."""

from playwright.async_api import expect

from tests.browser.house import DESKTOP, press
from tests.support.media import put

# Notes what really reaches the speaker: each note's pitch, a hiss, or a recording's length.
_EAVESDROP = """() => {
  window.heard = [];
  window.gains = [];
  const spy = (kind, method, note) => {
    const real = kind.prototype[method];
    kind.prototype[method] = function (...given) {
      note(this, ...given);
      return real.apply(this, given);
    };
  };
  spy(OscillatorNode, "start", (node) => heard.push(Math.round(node.frequency.value)));
  spy(AudioBufferSourceNode, "start", ({ buffer }) =>
    heard.push(buffer.duration < 0.1 ? "hiss" : `${buffer.duration.toFixed(1)} s`));
  spy(AudioNode, "connect", (node, to) => to === node.context.destination && gains.push(node.gain.value));
}"""


async def member(house, files=None, size=DESKTOP):
    """ann's page, on a server that has these files."""
    if files:
        async with house.outage():
            put(house.state, files)
    page = await house.member("ann", size)
    await page.evaluate(_EAVESDROP)
    await page.add_init_script(f"({_EAVESDROP})()")
    return page


async def call(page, name, *given):
    """One of the functions that the games use."""
    script = "async ([name, given]) => (await import('./decor/decor.js'))[name](...given)"
    return await page.evaluate(script, [name, given])


async def preferences(page):
    """By way of Settings."""
    await page.evaluate("location.hash = '#/settings'")
    await press(page, "Casino preferences")
    await expect(page.get_by_role("dialog", name="Preferences")).to_be_visible()


def option(page, group, label):
    return page.get_by_role("group", name=group, exact=True).get_by_role("radio", name=label, exact=True)


async def labels(page, group):
    return await page.get_by_role("group", name=group).locator("label > span").all_inner_texts()


async def heard(page):
    """Waits for a sound, and gives all since the last."""
    await page.wait_for_function("() => heard.length")
    return await page.evaluate("heard.splice(0)")


async def heard_in_test(page, label):
    await press(page, label)
    return await heard(page)
