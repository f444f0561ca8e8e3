"""The page while the door is closed."""

from playwright.async_api import expect

from tests.support.process import shell


async def test_a_page_is_told_why_and_comes_back_by_itself(house):
    page = await house.member("ann")
    line = page.locator("#line-state")
    await shell("close", "Back at 9.", "--state", house.state)
    await expect(line).to_contain_text("Your chips are saved.", timeout=20_000)
    await page.reload()
    await expect(line).to_have_text("The door is closed: Back at 9. Reconnecting…")
    await shell("open", "--state", house.state)
    await expect(line).to_be_empty(timeout=20_000)
    await expect(page.get_by_role("button", name="Play now")).to_be_visible()
