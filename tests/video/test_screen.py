"""A machine in full screen."""

import re

import pytest

JACKS = "Jc Jd 4c 6h 7s 2c 3d Jh 6d Qs"


@pytest.fixture
async def alice(dial):
    alice = await dial("alice")
    await alice.do("video", "Enter deals")
    return alice


def ground(caller, text):
    column, row = caller.find(text)
    return caller.screen.buffer[row][column].bg


@pytest.mark.parametrize("size", [(80, 24), (132, 50), (40, 24)], ids=str)
@pytest.mark.parametrize("game", ["1", "triple bonus", "deuces deluxe"])
async def test_the_hands_line_is_always_in_sight_and_lit(dial, stack, size, game):
    alice = await dial("alice", size=size)
    stack("Kc Kd Kh 6h 7s")
    await alice.do(f"video {game}\rd", ">3 of a Kind")
    assert ground(alice, ">3 of a Kind") == "brightbrown"
    assert re.search(r"K♣ +K♦ +K♥ +6♥ +7♠", alice.text)
    assert all(len(row) < size[0] for row in alice.rows)


async def test_enter_deals_and_draws_what_digits_and_clicks_have_marked(alice, stack):
    stack(JACKS)
    await alice.do("", "HOLD NONE  ")
    alice.type("13")
    await alice.until("HELD +2 +HELD +4 +5")
    alice.click(*alice.find("4♣"))
    await alice.until("HELD +2 +3 +4 +5")
    alice.click(*alice.find("J♦"))
    await alice.do("", "pays 15")
    assert "1,010 chips" in alice.text


async def test_the_bets_column_is_lit(alice):
    lit = ground(alice, "4000")
    await alice.do("bet 2", "Bet 2 ")
    assert ground(alice, "500") == lit != ground(alice, "4000")


async def test_single_keys_even_in_one_packet(pub, alice, stack):
    bob = await pub.call("bob")
    await alice.do("/keys", "Single keys are on")
    stack(JACKS)
    alice.type("uu 1323d")
    await alice.until("wins 6 with")
    alice.type("tnice 12 d\r")
    await bob.expect("<alice> nice 12 d")
    alice.type("uuu")
    await alice.until("Hand 2: .* bet 5")
    alice.type(" m")
    await alice.until("Hand 3: .* bet 5")
    alice.type("q")
    await alice.until("You leave table 1")


async def test_cards_turn_at_the_chosen_speed_and_the_hint_line_can_advise(pub, alice, stack):
    stack(JACKS)
    await alice.do("set speed 0\rset hintline best\rd", "Best: HOLD 1 2")
    assert not re.search("J♣ +J♦", "\n".join(alice.rows[:14]))
    await pub.clock.advance(0.9)
    await alice.until("J♣ +J♦ +░")
    await pub.clock.advance(1.2)
    await alice.until("J♣ +J♦ +4♣ +6♥ +7♠$")


async def test_the_bell_is_for_wins_alone(alice, stack):
    stack(JACKS)
    await alice.do("d", "Your turn to draw")
    assert b"\a" not in alice.raw
    await alice.do("stand", "wins 5")
    stack(JACKS)
    await alice.do("set winbell off\rd\r12", "wins 15")
    assert alice.raw.count(b"\a") == 1


async def test_marks_outlast_a_hint_a_warning_and_a_stray_key(alice, stack):
    stack(JACKS)
    await alice.do("/keys\r/train on", "The trainer is on")
    alice.type("12d13uxh")
    await alice.until("Of its 16,215")
    assert re.search("HELD +2 +HELD", alice.text)
    alice.type(" ")
    await alice.until("Space plays yours")
    alice.type(" ")
    await alice.until("You hold J♣ 4♣")
