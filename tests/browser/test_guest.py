"""Guests and invite links."""

from playwright.async_api import expect

from tests.browser.house import PHONE, inspect, press, type_line
from tests.browser.test_night import open_the_table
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
    await host.goto(link)
    await expect(host).to_have_url(house.url + "#/tournaments/1")
    await press(host, "Begin now")
    await expect(guest.locator("poker-table")).to_contain_text("ann")

    await guest.goto(house.url + "#/settings")
    await press(guest, "Make an account")
    for label in "New password", "Repeat password":
        await guest.get_by_role("textbox", name=label).fill(PASSWORD)
        await press(guest, "OK")
    await expect(guest.get_by_role("link", name="History")).to_be_visible()
    await expect(guest.get_by_label("Your personal code")).to_have_count(0)
    await guest.goto(link)
    await expect(guest.locator("poker-table")).to_contain_text("ann")


async def host_a_night(house):
    host = await house.member("ann")
    await host.get_by_role("link", name="Host a night").click()
    return host, await open_the_table(host)


async def test_a_guest_with_a_space_in_their_name_finds_their_code_and_comes_back_by_it(house):
    host, link = await host_a_night(house)
    phone = await house.visit(PHONE, link)
    await phone.get_by_label("Nickname").fill(" Big  Al ")
    await expect(phone.get_by_text("so you will be Big_Al.")).to_be_visible()
    await inspect(phone, "nickname")
    await press(phone, "Take a seat")
    await expect(host.get_by_role("button", name="Boot Big_Al")).to_be_visible()
    await press(phone, "Talk, log and table menu")
    await press(phone, "Your code")
    await phone.reload()
    code = await phone.get_by_label("Your personal code").input_value()
    await inspect(phone, "guest-settings")

    laptop = await house.visit()
    await press(laptop, "Use a code")
    await laptop.get_by_label("your personal code").fill(code.lower())
    await press(laptop, "Take a seat")
    await expect(laptop.locator("poker-table")).to_contain_text("Big_Al")
    await press(laptop, "Settings")
    await expect(laptop.get_by_label("Your personal code")).to_have_value(code)
    await laptop.goto(link)
    await expect(laptop.locator("poker-table")).to_contain_text("Big_Al")
    await press(laptop, "Settings")
    await press(laptop, "Log off")
    await expect(laptop.get_by_role("dialog")).to_contain_text(code)
    await laptop.get_by_role("dialog").get_by_role("button", name="Log off").click()
    await expect(laptop.get_by_role("button", name="Come in")).to_be_visible()
    await expect(laptop).to_have_url(house.url)
    assert code not in await laptop.evaluate("Object.values(localStorage)")


async def test_a_member_who_opens_an_invite_again_is_back_at_its_table(house):
    _, link = await host_a_night(house)
    bob = await house.member("bob")
    await bob.goto(link)
    await expect(bob).to_have_url(house.url + "#/table/1")
    await type_line(bob, "start holdem")
    await expect(bob).to_have_url(house.url + "#/table/2")
    await bob.goto(link)
    await expect(bob).to_have_url(house.url + "#/table/1")
    await bob.goto(link[:-2])
    await expect(bob.get_by_text("That link is mistyped")).to_be_visible()
