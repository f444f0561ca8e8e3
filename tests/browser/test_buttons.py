"""The buttons that are seldom pressed: a sysop's, a rebuy and a deal."""

from playwright.async_api import expect

from tests.browser.house import PHONE, inspect, press, type_line, view_of
from tests.browser.test_night import open_the_table
from tests.support.process import shell


async def answer(page, button, text):
    await press(page, button)
    await page.get_by_role("dialog").get_by_role("textbox").fill(text)
    await page.keyboard.press("Enter")


async def set_role(house, change):
    status, out, err = await shell("user", change, "ann", "--state", house.state)
    assert status == 0, out + err


async def test_a_new_sysop_mutes_bans_and_changes_a_setting_until_demoted(house):
    page = await house.member("ann")
    bob = await house.caller("bob")
    await set_role(house, "promote")
    await press(page, "Sysop")

    await answer(page, "Mute bob", "12h too loud")
    await expect(page.get_by_role("group", name="Audit trail")).to_contain_text("muted bob")
    await bob.expect("muted by ann for 12 hours.*too loud")
    assert "you are muted" in await bob.do("say hello")
    await answer(page, "Ban bob", "")
    assert "banned by ann" in await bob.closed()
    await expect(page.get_by_role("button", name="Ban bob")).to_have_count(0)

    await page.get_by_label("Find a setting").fill("idle_minutes")
    await answer(page, "Change limits.idle_minutes", "soon")
    await expect(page.locator(".toast-bad")).to_contain_text("idle_minutes")
    for typed, value in ("45", 45), ("default", 60):
        await answer(page, "Change limits.idle_minutes", typed)
        await expect(page.get_by_text(f"limits.idle_minutes: {value}", exact=True)).to_be_visible()
    await page.get_by_label("Find a setting").fill("server.name")
    await answer(page, "Change server.name", "The Blue Anchor")
    await expect(page.get_by_text("server.name: The Blue Anchor", exact=True)).to_be_visible()

    await set_role(house, "demote")
    await expect(page.get_by_role("link", name="Sysop")).to_have_count(0)
    await expect(page.get_by_role("heading", name="Nothing to see here")).to_be_visible()


async def test_a_rebuy_adds_to_the_stack(house):
    page = await house.member("ann")
    await page.get_by_role("link", name="Host a night").click()
    await open_the_table(page)
    await press(page, "To the table")
    stack = (await view_of(page))["seats"][0]["stack"]
    await answer(page, "Rebuy", "lots")
    await expect(page.locator(".toast-bad")).to_contain_text("a number of chips")
    await answer(page, "Rebuy", "1,000")
    await expect(page.locator("poker-table")).to_contain_text(f"{stack + 1000:,}")


async def test_a_deal_is_offered_declined_offered_again_and_made(house):
    ann, bob = await house.member("ann"), await house.member("bob", PHONE)
    await press(ann, "Tournaments")
    await ann.get_by_label("Entrants").fill("2")
    await press(ann, "Create")
    await expect(ann.get_by_text("1 of 2")).to_be_visible()
    await type_line(bob, "register 1")
    await bob.wait_for_function("() => document.querySelector('poker-table')?.view.cards.length")
    await press(ann, "Standings")
    await press(ann, "Offer a deal")
    await expect(ann.get_by_role("button", name="Withdraw from the deal")).to_be_visible()
    await inspect(ann, "deal")
    await press(bob, "Talk, log and table menu")
    await inspect(bob, "deal-drawer")
    await press(bob, "Decline the deal")
    await press(ann, "Offer a deal")
    await press(bob, "Accept the deal")

    await expect(bob.get_by_role("button", name="Accept the deal")).to_have_count(0)
    # The deal waits for the hand in play.
    await press(ann, "To your table")
    await type_line(ann if (await view_of(ann))["moves"] else bob, "fold")
    await bob.goto(house.url + "#/tournaments/1")
    await expect(bob.get_by_text("The winner")).to_be_visible()
    prizes = [int(cell) for cell in await bob.locator("tbody tr td:nth-child(5)").all_inner_texts()]
    assert sum(prizes) == 200 and min(prizes) > 90
