"""TWICE, SHOW and RABBIT on the full screen."""

import re

import pytest

from door.cards.card import card_text


@pytest.fixture
async def holdem(pub, dial):
    """alice, on a full screen, is to bet against bob."""
    alice, bob = await dial("alice"), await pub.call("bob")
    await alice.do("start holdem", "Table 1 is open")
    await bob.do("join 1")
    await alice.do("twice on\rrabbit on\rdeal", "Your turn  ")
    return alice, bob


def press(caller, button):
    """The move bar is above the log, which may have the same word."""
    caller.click(*caller.find(button))


async def test_two_boards_are_offered_and_drawn(pub, holdem):
    alice, bob = holdem
    await alice.do("allin", "bob to bet")
    await bob.do("call")
    await alice.until(r"Run it twice\?.*TWICE.*10")
    press(alice, "TWICE")
    await alice.until("You agree")
    await bob.do("twice")
    await pub.clock.advance(6)
    await alice.until("Next hand soon")
    hand = (await pub.node.tables.by_number(1)).state.last_hand
    felt = "\n".join(alice.rows[: alice.find("Next hand soon")[1]])
    assert len(hand.boards) == 2
    for board in hand.boards:
        assert re.search(r"\W+".join(card_text(card)[0].replace("T", "(10|T)") for card in board), felt)


async def test_show_and_rabbit_are_buttons_until_they_are_used(holdem):
    alice, _ = holdem
    await alice.do("fold", "Next hand soon.*SHOW.*RABBIT")
    press(alice, "RABBIT")
    await alice.until("would have come")
    press(alice, "SHOW")
    await alice.until("You show")
    assert "SHOW" not in alice.text
    assert "RABBIT" not in alice.text
