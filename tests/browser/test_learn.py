"""The Learn screen, and the tutor beside its practice table."""

from playwright.async_api import expect

from tests.browser.house import PHONE, check_or_call, inspect, press, view_of


def flat(text):
    return " ".join(text.split())


async def test_each_lesson_has_the_terminals_words_and_the_glossary_can_be_searched(house):
    page, bob = await house.member("ann"), await house.caller("bob")
    await page.goto(f"{house.url}#/learn")
    for tab, name, cards in (
        ("Basics", "poker", 0),
        ("Hands", "ranks", 55),
        ("Value", "ev", 20),
        ("Draws", "draws", 0),
    ):
        await page.get_by_role("navigation", name="Lessons").get_by_role("link", name=tab).click()
        lesson = page.locator(f"[data-lesson={name}]")
        await expect(lesson).to_be_visible()
        await expect(lesson.locator(".playing-card")).to_have_count(cards)
        typed = flat(await bob.do(f"help {name}"))
        pieces = await lesson.locator("h2, h3, p, tr").all_inner_texts()
        assert len(pieces) > 8 and not [piece for piece in pieces if flat(piece) not in typed]
        await expect(lesson.get_by_role("img", name="joker")).to_have_count(int(name == "ranks"))
        await inspect(page, f"learn-{name}")

    await press(page, "Glossary")
    await expect(page.get_by_role("heading", name="Pai gow")).to_be_visible()
    await inspect(page, "learn-glossary")
    for typed, title in ("FLUSH", "Flush"), ("all in", "All-in"), ("quads", "Four of a kind"):
        await page.get_by_label("Find a word").fill(typed)
        await expect(page.locator(".glossary dt").first).to_have_text(title)
        assert await page.locator(".glossary dd").first.inner_text() in flat(await bob.do(f"help {typed}"))
    await page.get_by_label("Find a word").fill("<b>zebra")
    await expect(page.locator(".glossary")).to_contain_text('Nothing matches "<b>zebra".')
    await expect(page.locator(".glossary dt")).to_have_count(0)


async def test_the_tutor_is_in_view_beside_a_practice_table_on_a_phone(house):
    page = await house.member("ann", PHONE)
    await page.goto(f"{house.url}#/learn")
    await press(page, "Practise with the tutor")
    tutor = page.get_by_role("log", name="Tutor")
    newest = tutor.locator("p").last
    await expect(tutor).to_contain_text("The ante is a small forced bet")
    await expect(newest).to_contain_text("HINT advises")
    await expect(newest).to_be_in_viewport(ratio=0.95)
    view = await view_of(page)
    assert view["chips"] == "practice chips" and [seat.get("ai") for seat in view["seats"]].count(True) == 1
    await inspect(page, "learn-tutor")
    await expect(newest).to_be_in_viewport(ratio=0.95)

    await page.locator("tutor-strip").get_by_role("button", name="Hint").click()
    await expect(newest).to_contain_text("Hint: ")
    assert not await page.locator(".toast", has_text="Hint: ").count()
    await inspect(page, "learn-hint")
    await check_or_call(page)
    await expect(tutor).not_to_contain_text("Hint: ")
    await expect(newest).to_be_in_viewport()
    await press(page, "Turn the tutor off")
    await expect(tutor).to_be_hidden()
