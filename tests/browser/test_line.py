"""The page's line to the server."""

import json

from playwright.async_api import expect

from tests.browser.house import press, sign_up, type_line, view_of


async def test_a_replaced_page_stays_off_until_it_is_asked_back(house):
    first = await house.member("ann")
    calls = []
    first.on("websocket", lambda socket: calls.append(socket))
    second = await first.context.new_page()
    await second.goto(house.url)
    await expect(first.get_by_role("button", name="Reconnect")).to_be_visible()
    await first.evaluate("dispatchEvent(new Event('online'))")
    await first.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await type_line(second, "start paigow")
    await expect(second.locator("paigow-table")).to_contain_text("Place your bets.")
    assert not calls

    await press(first, "Reconnect")
    await expect(second.get_by_role("button", name="Reconnect")).to_be_visible()
    await expect(first.get_by_role("navigation", name="Your tables")).to_contain_text("pai gow")


async def test_a_dead_line_is_noticed_and_its_move_is_not_sent_again(house):
    page = await house.member("ann")
    moves, dead = [], set()
    lines = []

    def relay(line):
        server = line.connect_to_server()
        lines.append(line)

        def forward(frame):
            if "turn" in json.loads(frame):
                moves.append(frame)
            if line not in dead:
                server.send(frame)

        line.on_message(forward)
        server.on_message(lambda frame: None if line in dead else line.send(frame))

    await page.route_web_socket("**/ws", relay)
    await page.clock.install()
    await page.reload()
    await press(page, "Play now")
    await expect(page.locator(".move.call")).to_be_enabled()
    before = await view_of(page)

    dead.add(lines[0])
    await page.locator(".move.call").click()
    await page.evaluate("dispatchEvent(new Event('online'))")
    await page.clock.fast_forward(8_000)
    await expect(page.locator("#spoken")).to_contain_text("The line dropped")
    await expect(page.locator(".move.call")).to_be_enabled()
    after = await view_of(page)
    assert (len(lines), len(moves)) == (2, 1)
    assert (after["cards"], after["pot"], after["moves"]) == (before["cards"], before["pot"], before["moves"])


async def test_a_full_room_says_so_at_the_door_and_to_a_page_that_comes_back(house):
    page = await house.member("ann")
    await page.context.route_web_socket("**/ws", lambda line: line.close(code=1013, reason="It is full."))
    await page.reload()
    await expect(page.locator("#line-state")).to_have_text("It is full. Reconnecting…")
    await page.evaluate("localStorage.clear()")
    await page.reload()
    await sign_up(page, "bob")
    await expect(page.get_by_role("alert")).to_have_text("It is full.")
