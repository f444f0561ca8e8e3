"""Steps that the tests of the video poker machine share."""

from playwright.async_api import expect

from tests.browser.house import type_line


def part(page, name):
    return page.locator(f"video-table [data-part={name}]")


async def machine_of(page):
    return await page.locator("video-table").evaluate("machine => machine.view")


async def prefer(page, name, value):
    await page.evaluate(
        "([name, value]) => import('./decor/choices.js').then((choices) => choices.choose(name, value))",
        [name, value],
    )


async def ready(page, label):
    await expect(page.get_by_role("button", name=label, exact=True)).to_be_enabled()


async def player(house, name):
    page = await house.member(name)
    await prefer(page, "speed", "instant")
    await type_line(page, "/video")
    await ready(page, "Deal")
    return page


async def meter(page, name):
    return int((await part(page, name).locator("dd").inner_text()).replace(",", ""))
