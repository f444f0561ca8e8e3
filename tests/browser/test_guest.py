"""A guest of a private tournament."""

from playwright.async_api import expect

from tests.browser.house import inspect, press
from tests.support.client import PASSWORD


async def test_a_guest_enters_a_private_tournament_and_then_makes_an_account(house):
    host = await house.member("ann")
    await press(host, "Tournaments")
    await host.get_by_label("Kind").select_option("tournament")
    await host.get_by_label("Private").check()
    await press(host, "Create")
    link = await host.get_by_label("Invite link", exact=True).input_value()
    guest = await house.guest("gus", link)
    await expect(guest.get_by_role("link", name="The tournament")).to_be_visible()
    await inspect(guest, "guest")
    await press(host, "Begin now")
    await expect(guest.locator("poker-table")).to_contain_text("ann")

    await guest.goto(house.url + "#/settings")
    await press(guest, "Make an account")
    for label in "New password", "Repeat password":
        await guest.get_by_role("textbox", name=label).fill(PASSWORD)
        await press(guest, "OK")
    await expect(guest.get_by_role("link", name="History")).to_be_visible()
