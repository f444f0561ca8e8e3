"""What is being typed survives whatever else happens."""

import pytest

LONG = "".join(f"{number:03}-" for number in range(50))


@pytest.fixture(params=["full", "colour"])
async def alice(request, dial):
    alice = await dial("alice")
    await alice.do(f"/set screen {request.param}\rstart", "Table 1 is open")
    return alice


async def test_a_long_line_typed_while_chat_arrives(pub, alice):
    bob = await pub.call("bob")
    for start in range(0, 200, 20):
        alice.type(LONG[start : start + 20])
        await bob.do(f"interruption {start}")
        await alice.until(f"<bob> interruption {start}$")
        assert alice.input_row.endswith(LONG[start : start + 20])
    alice.type("\r")
    assert (await bob.expect("049-")).endswith(f"<alice> {LONG}")


@pytest.mark.parametrize("size", [(40, 24), (132, 50), (60, 10), (20, 2)], ids=str)
async def test_a_resize_in_the_middle_of_a_command(alice, size):
    alice.type("ante ")
    await alice.until("^> ante")
    alice.resize(*size)
    await alice.sync()
    alice.type("7")
    await alice.until("^> ante 7$")
    alice.resize(80, 24)
    await alice.do("", "You set the table: ante 7")


@pytest.mark.parametrize("rubbed_out", ["好", "😀", "👩‍👩‍👧", "e\u0301", "🇳🇴"])
async def test_backspace_takes_one_whole_character(pub, alice, rubbed_out):
    bob = await pub.call("bob")
    alice.type(f"so 好{rubbed_out}")
    await alice.sync()
    alice.type("\x7f!")
    await alice.until("^> so 好!$")
    alice.type("\r")
    assert "<alice> so " in await bob.expect("!")


async def test_tab_completes_verbs_games_and_names(pub, alice):
    await pub.call("Roberta")
    await alice.until("Roberta")
    for typed, completed in (("disca", "discard"), ("/whoi", "/whois"), ("game holde", "game holdem")):
        alice.type(f"\x15{typed}\t")
        await alice.until(f"^> {completed}$")
    alice.type("\x15whisper rob\t")
    await alice.until("^> whisper Roberta$")
