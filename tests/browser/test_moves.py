"""Making moves on the felt: two phones at a private table."""

import pytest
from playwright.async_api import expect

from tests.browser.house import DESKTOP, PHONE, check_or_call, inspect, press, type_line, view_of

PAST_THE_GUARD_MS = 1000
_KEEP_LINES = """() => {
  window.lines = [];
  document.addEventListener("command", (event) => lines.push(event.detail.line));
}"""


async def heads_up(house, variant="holdem", house_rule=None):
    """Both pages in a new hand, the one to move first."""
    host = await house.member("ann", PHONE)
    await host.clock.install()
    await host.get_by_role("link", name="Host a night").click()
    await host.get_by_role("combobox", name="Game").select_option(variant)
    await press(host, "Open the table")
    link = await host.get_by_label("Invite link", exact=True).input_value()
    await host.get_by_label("Between hands").fill("120")
    await host.get_by_label("Turn").fill("120")
    await press(host, "Apply")
    await expect(host.locator("#toasts")).to_contain_text("Done.")
    await press(host, "To the table")
    if house_rule:
        await press(host, "Talk, log and table menu")
        await type_line(host, house_rule)
        await press(host, "Close")
    guest = await house.visit(PHONE, link)
    await guest.clock.install()
    await guest.get_by_label("Nickname").fill("gus")
    await press(guest, "Take a seat")
    await press(host, "Deal now")
    for page in host, guest:
        await page.wait_for_function("() => document.querySelector('poker-table')?.view?.cards.length")
        await page.evaluate(_KEEP_LINES)
    first, second = (host, guest) if (await view_of(host))["moves"] else (guest, host)
    await expect(first.locator(".move.fold")).to_be_enabled()
    return first, second


async def sent(page):
    """The lines that the felt has sent since this was last asked."""
    return await page.evaluate("lines.splice(0)")


async def offered(page, words):
    button = page.locator(".move", has_text=words)
    await expect(button).to_be_enabled()
    return button


async def stop_the_clock(page):
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 1"))


async def test_each_key_makes_its_own_move_and_no_other(house):
    first, second = await heads_up(house)
    await first.set_viewport_size(DESKTOP)
    await first.get_by_label("Chat or command").press_sequentially("fkcr")
    await first.get_by_label("Chat or command").blur()
    for key in "k", "Control+c", "Alt+c":
        await first.keyboard.press(key)
    for key in "fkcr":
        await second.keyboard.press(key)
    assert await sent(first) == await sent(second) == []

    await first.keyboard.press("C")
    await offered(second, "Check")
    await second.keyboard.press("c")
    await second.keyboard.press("k")
    await expect(second.get_by_role("group", name="Board", exact=True)).to_be_visible()
    await offered(second, "Bet")
    await second.keyboard.type("r12\n")
    await offered(first, "Call 12")
    await first.keyboard.press("f")
    await expect(second.locator(".move-hint")).to_contain_text("You win")
    assert (await sent(first), await sent(second)) == (["call", "fold"], ["check", "bet 12"])


async def test_a_button_that_has_just_changed_is_deaf(house):
    first, second = await heads_up(house)
    await stop_the_clock(second)
    await press(first, "All-in")
    await first.locator(".move.raise").click()
    call = second.locator(".move.call")
    await expect(call).to_have_text("Call 198")
    await call.tap(force=True)
    await second.keyboard.press("c")
    await call.press("Enter")
    assert await sent(second) == []

    await second.clock.run_for(PAST_THE_GUARD_MS)
    await call.tap()
    assert await sent(second) == ["call"]


async def holder(page, button, how):
    """Two steps: to go down on the button, and to come up."""
    if how == "space":
        await button.focus()
        return lambda: page.keyboard.down("Space"), lambda: page.keyboard.up("Space")
    await button.hover(force=True)
    if how == "mouse":
        return page.mouse.down, page.mouse.up
    box, screen = await button.bounding_box(), await page.context.new_cdp_session(page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    return (
        lambda: screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]}),
        lambda: screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []}),
    )


@pytest.mark.parametrize("how", ["finger", "mouse", "space"])
async def test_a_press_that_began_before_the_change_makes_no_move(house, how):
    page, _ = await heads_up(house)
    await stop_the_clock(page)
    call = page.locator(".move.call")
    down, up = await holder(page, call, how)
    # The view is changed in the page, since a server can't be made to answer just as a finger lands.
    await call.evaluate("""(button) => {
      const table = button.closest("poker-table");
      const raise = () => setTimeout(() => {
        table.view = { ...table.view, moves: [{ line: "call", chips: 150 }, { line: "fold" }] };
      });
      window.clicks = 0;
      button.addEventListener("click", () => clicks++);
      for (const type of ["pointerdown", "keydown"]) button.addEventListener(type, raise, { once: true });
    }""")
    await down()
    await page.clock.run_for(PAST_THE_GUARD_MS)
    await up()
    await page.wait_for_function("() => clicks")
    await expect(call).to_have_text("Call 150")
    assert await sent(page) == []

    await call.evaluate("button => button.click()")  # as a screen reader does
    assert await sent(page) == ["call"]


async def test_folding_asks_first_when_a_check_is_free(house):
    first, second = await heads_up(house)
    await check_or_call(first)
    question = second.get_by_role("dialog", name="Fold anyway?")
    await (await offered(second, "Fold")).tap()
    await expect(question).to_be_visible()
    await inspect(second, "fold-check")
    await second.keyboard.type("fk\n")
    await expect(question).to_be_hidden()
    await second.keyboard.press("f")
    await expect(question).to_be_visible()
    await second.keyboard.press("Escape")
    assert await sent(second) == []

    await press(second, "Fold")
    await press(second, "Fold anyway")
    await expect(first.locator(".move-hint")).to_contain_text("You win")
    assert await sent(second) == ["fold"]


async def test_the_cards_that_are_clicked_are_the_ones_thrown_away(house):
    first, second = await heads_up(house, "draw", "maxdisc 3")
    for page in first, second:
        await offered(page, "Check")
        await check_or_call(page)
    await offered(first, "Stand pat")
    before = (await view_of(first))["cards"]
    cards, discard = first.get_by_role("button", name="Throw away"), first.locator(".move.raise")
    await expect(first.locator(".move-hint")).to_have_text("Pick up to 3 cards to throw away")
    await expect(discard).to_be_disabled()
    for place in 4, 0, 1, 2:
        await cards.nth(place).tap()
    await expect(discard).to_have_text("Discard 4 cards")
    await expect(discard).to_be_disabled()
    await cards.nth(1).click()
    await inspect(first, "discards")
    await press(first, "Discard 3 cards")

    await expect(cards).to_have_count(0)
    after = (await view_of(first))["cards"]
    assert (len(after), set(after) & set(before)) == (5, {before[1], before[3]})


async def test_presets_slider_and_number_agree_on_a_raise(house):
    first, second = await heads_up(house)
    button = first.locator(".move.raise")
    number, slider = first.get_by_label("Amount, from 4 to 200"), first.get_by_label("Bet size")

    async def all_say(amount):
        await expect(button).to_have_text(f"Raise to {amount}")
        await expect(number).to_have_value(str(amount))
        await expect(slider).to_have_attribute("aria-valuetext", str(amount))

    for preset, amount in {"All-in": 200, "Min": 4, "Pot": 6}.items():
        await press(first, preset)
        await all_say(amount)
        await expect(first.locator(".preset[aria-pressed=true]")).to_have_text(preset)

    await press(first, "Slider")
    await slider.click()  # half way along is a quarter of the way up
    await all_say(53)
    for key, amount in ("End", 200), ("ArrowRight", 200), ("Home", 4), ("ArrowRight", 5):
        await slider.press(key)
        await all_say(amount)

    for typed in "3", "201", "", "ten", "7.5", "1e2", "1,0":
        await number.fill(typed)
        await number.press("Enter")
        await expect(button).to_have_text("Raise to 4\N{EN DASH}200")
        await expect(button).to_be_disabled()
    assert await sent(first) == []

    await number.fill(" 37 ")
    await press(first, "Raise to 37")
    await offered(second, "Call 35")


async def test_a_move_chosen_in_advance_is_made_unless_taken_back_or_outbid(house):
    first, second = await heads_up(house)
    advance = second.get_by_role("group", name="Moves in advance")
    chosen = advance.get_by_role("button", pressed=True)
    await press(second, "Check/fold")
    await expect(chosen).to_have_text("Check/fold")
    await chosen.click()
    await expect(chosen).to_have_count(0)
    await advance.get_by_role("button", name="Check", exact=True).click()
    await expect(chosen).to_have_text("Check")
    await press(first, "Raise to 4")
    await (await offered(second, "Call 2")).click()

    await offered(second, "Check")
    await press(first, "Check/fold")
    await expect(first.locator(".offer[aria-pressed=true]")).to_have_text("Check/fold")
    await press(second, "Bet 2")
    await expect(second.locator(".move-hint")).to_contain_text("You win")
    assert await sent(first) == ["raise to 4", "check/fold"]
