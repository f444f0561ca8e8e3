import re

from commands.vocabulary import GRAMMAR
from tests.calls.scenes import chips, refused, stored


async def test_lines_that_only_begin_like_commands_are_chat(pub, dealt):
    alice, bob = dealt
    before = await stored(pub)
    for line in ("call me later", "hold on", "poker anyone?", "me too", "42", "d", "who knows", "2 of us"):
        await bob.do(line)
        assert await alice.news() == f"<bob> {line}"
    await bob.do("say fold  now.")
    assert await alice.news() == "<bob> fold  now."
    assert await stored(pub) == before


async def test_near_misses_get_the_usage_and_are_never_chat(pub, dealt):
    alice, bob = dealt
    reasons = {
        "raise": "Usage: RAISE",
        "bet 1o": "Usage: BET",
        "bet -5": "Usage: BET",
        "BET 1e9": "Usage: BET",
        "bet 1-20": "choose one number",
        "discard Ks 9h 5x": "Usage: DISCARD",
        "start darw": "Did you mean draw?",
        "say": "Usage: SAY",
        "password hunter2": "not sent to anyone",
        "/flod": "Did you mean /FOLD?",
        "/": "HELP lists",
        "poker 1": "A command must follow",
        "": "",
    }
    await refused(pub, bob, reasons, witness=alice)


async def test_a_command_may_be_marked_numbered_or_typed_naturally(dealt):
    alice, bob = dealt
    assert "You bet 2." in await bob.do("POKER 1 BET 2")
    assert "You call 2 and raise 5." in await alice.do("RAISE BY 5")
    assert "You call 5 and raise 5." in await bob.do("1 raise 5")
    assert "You call 5 and raise 6." in await alice.do("/raise to 18")
    assert "You call 6." in await bob.do("CALL 6,")
    assert "You stand pat." in await bob.do("STAND PAT")
    assert "You draw 2." in await alice.do("discard 1 2")
    assert "You check." in await bob.do("see")


async def test_typed_control_sequences_reach_nobody(pub):
    alice, bob = await pub.call("alice"), await pub.call("bob")
    await alice.news()
    start = len(alice.transcript)
    for noise in ("\x1b[2J", "\x1b]0;title\x07", "\x9b31m", "\x07", "\x00", "\u202e", "\u2066", "\ue100"):
        await bob.do(f"one{noise} two")
        assert await alice.news() == "<bob> one two", repr(noise)
    assert not re.search(r"[^ -~\r\n]", alice.transcript[start:])


async def test_chat_past_its_limit_is_slowed_and_nobody_else_is(pub):
    await pub.serve(limits={"chat_burst": 2})
    alice, bob = await pub.call("alice"), await pub.call("bob")
    for number in range(3):
        bob.send(f"line {number}")
    assert "burst of 2 lines" in await bob.expect("Nothing is dropped")
    assert (await alice.do("mine")).endswith("<bob> line 0\n<bob> line 1\n<alice> mine")
    await pub.clock.advance(1)
    assert await alice.expect("line 2") == "<bob> line 2"


async def test_who_and_logoff(dealt):
    alice, bob = dealt
    assert re.search(r"2 callers online:\n.*\n +alice +telnet.*\n +bob +telnet", await alice.do("WHO"))
    bob.send("logoff")
    assert "Goodbye, bob. Your 999 chips" in await bob.closed()
    assert "alice wins 2" in await alice.expect("bob logs off")
    assert "bob" not in await alice.do("who")
    assert await chips(alice) == 1001


async def test_help_lists_what_is_useful_now(pub, dealt):
    alice, bob = dealt
    lobby = await (await pub.call("carol")).do("help")
    assert "START" in lobby
    assert "FOLD" not in lobby
    on_turn = await bob.do("?")
    assert "It is your turn: CHECK, BET 1-20 or FOLD" in on_turn
    assert "HURRY" not in on_turn
    dealer = await alice.do("help")
    assert "HURRY" in dealer
    assert "KILL" not in dealer


async def test_help_explains_every_verb(pub):
    alice = await pub.call("alice")
    everything = await alice.do("help all")
    for verb in GRAMMAR.verbs:
        assert (verb.name in everything.replace(" /", " ").split()) == bool(verb.topic)
        text = await alice.do(f"help /{verb.name.lower()}")
        assert text.startswith(verb.usage)
        assert verb.summary in text


async def test_a_mistyped_move_is_chat_with_a_reminder_and_draw_keeps_cards_secret(pub, dealt):
    alice, bob = dealt
    for line in ("folf", "rasie 5", "bet five"):
        assert "not a move. You can CHECK, BET 1-20 or FOLD." in await bob.do(line)
    assert "not a move" not in await alice.do("folf")
    await refused(pub, bob, {"draw Ks 9h": "DISCARD 4 5", "draw 3": "DISCARD 4 5"}, witness=alice)


async def test_a_dropped_line_is_told_from_a_logoff(pub):
    alice, bob, carol = [await pub.call(name) for name in ("alice", "bob", "carol")]
    bob.hang_up()
    await alice.expect("bob hangs up")
    carol.send("exit")
    assert await alice.expect("carol logs off")
