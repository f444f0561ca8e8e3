import re

from commands.choices import CHOICES, values_of


async def test_every_value_of_every_preference_can_be_drawn(heads_up):
    alice, _ = heads_up
    for key in CHOICES.keys() - {"charset"}:
        for value in values_of(key):
            await alice.do(f"set {key} {value}", f"{key.upper()} is now {value}")
    assert "Pot 6" in alice.text


async def test_preferences_are_kept_and_the_screens_stay_with_their_terminal(pub, dial):
    alice = await dial("alice")
    await alice.do("/set theme BLUE\r/set screen color", "SCREEN is now colour")
    again = await dial("alice")
    await again.do("/set", "To change one")
    assert re.search(r"SCREEN +colour.*THEME +blue", again.text, re.DOTALL)
    script = await pub.call("alice")
    assert re.search(r"SCREEN +auto \(plain\).*THEME +blue", await script.do("/set"), re.DOTALL)
    assert "\x1b" not in script.transcript


async def test_a_bad_preference_is_explained_and_talk_of_sets_is_chat(pub):
    alice = await pub.call("alice")
    assert 'green, blue, red, slate or mono, not "pink"' in await alice.do("/set theme pink")
    assert "Did you mean THEME?" in await alice.do("/set them red")
    assert "needs a client that sends each key" in await alice.do("/set screen full")
    assert await alice.do("set of kings again") == "<alice> set of kings again"


async def test_a_colour_screen_draws_the_cards_and_plain_stops_all_escapes(heads_up):
    alice, _ = heads_up
    await alice.do("/set screen colour\rhand", r"Your hand:.*\n(.*[♣♦♥♠].*\n){3}>")
    await alice.do("/set screen plain", "SCREEN is now plain")
    sent = len(alice.raw)
    await alice.do("hand", r"Your hand: 1:.[cdhs] ")
    assert re.fullmatch(rb"[ -~\r\n]*", alice.raw[sent:])


async def test_a_four_colour_deck_has_four_colours(heads_up):
    alice, _ = heads_up
    await alice.do("/set four-colour on\r/set back blue", "BACK is now blue")
    cells = [alice.screen.buffer[y][x] for y in range(15) for x in range(80)]
    colours = {(cell.data, cell.fg) for cell in cells if cell.data in "♣♦♥♠"}
    assert len({colour for _, colour in colours}) == len(colours) > 2
    assert {cell.bg for cell in cells if cell.data == "░"} == {"005faf"}


async def test_the_bell_rings_for_turns_and_mentions_until_turned_off(heads_up):
    alice, bob = heads_up
    assert alice.raw.count(b"\a") == 1
    await bob.do("hurry up alice")
    await alice.until("hurry up")
    assert alice.raw.count(b"\a") == 2
    await alice.do("/set bell off\rcall", "bob to draw")
    await bob.do("stand")
    await bob.do("well, alice?")
    await alice.until("well, alice")
    assert alice.raw.count(b"\a") == 2


async def test_timestamps(pub):
    alice = await pub.call("alice")
    await alice.do("/set timestamps on")
    minutes = int(pub.clock.now() // 60)
    assert await alice.do("evening all") == f"{minutes // 60 % 24:02}:{minutes % 60:02} <alice> evening all"
