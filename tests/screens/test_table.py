"""The drawn table, as a hand goes on."""

import re

from tests.support.client import play_out


async def test_the_clock_counts_down_without_disturbing_the_line(pub, heads_up):
    alice, _ = heads_up
    alice.type("rai")
    await alice.until("^> rai")
    before = len(alice.raw)
    await pub.clock.advance(1.5)
    await alice.until(" 59s$")
    assert alice.input_row == "> rai"
    assert len(alice.raw) - before < 100


async def test_clicks_make_moves_and_mark_cards(heads_up):
    alice, bob = heads_up
    alice.click(*alice.find("RAISE 4-20"))
    await alice.until("^> raise$")
    alice.type("\x15")
    alice.click(*alice.find("CALL 4"))
    await alice.until("bob to draw")
    await bob.do("stand")
    await alice.until("DISCARD card numbers")
    column, row = alice.find("1     2     3")
    for position in (0, 2, 4, 2):
        alice.click(column + 6 * position, row - 2)
    await alice.until("^> discard 1 5$")
    assert re.search(r"toss +2 +3 +4 +toss", alice.rows[row])
    alice.click(*alice.find("DISCARD 1 5"))
    await bob.expect("alice draws 2")


async def test_a_click_leaves_a_line_of_chat_alone(heads_up):
    alice, _ = heads_up
    alice.type("let me think")
    alice.click(*alice.find("FOLD  "))
    alice.type("!")
    await alice.until("^> let me think!$")
    assert "Your turn  " in alice.text


async def test_a_long_reply_folds_the_table_until_the_next_line(heads_up):
    alice, _ = heads_up
    await alice.do("help all", "Enter shows it again")
    assert re.search(r"^Tables +START", alice.text, re.MULTILINE)
    assert "Your turn  " in alice.text
    await alice.do("", "Pot 6")


async def test_page_up_shows_earlier_lines_and_holds_them_still(heads_up):
    alice, bob = heads_up
    for number in range(12):
        await bob.do(f"line {number}")
    await alice.until("line 11")
    assert "line 0" not in alice.text
    alice.type("\x1b[5~")
    await alice.until("line 0")
    await bob.do("line 12")
    await alice.sync()
    assert "line 0" in alice.text
    await alice.do("", "line 12")


async def test_sending_only_changes_gives_the_same_screen_as_drawing_afresh(heads_up):
    alice, bob = heads_up

    def cells():
        rows = [[alice.screen.buffer[y][x] for x in range(80)] for y in range(24)]
        return [[(cell.data, cell.bg, cell.data != " " and cell.fg) for cell in row] for row in rows]

    for mover, line, sign in (
        (alice, "call", "^ bob to draw"),
        (bob, "discard 1", r"draws 1(?!\.)"),
        (alice, "discard 2 3", "^ bob to bet"),
        (bob, "check", "Your turn  "),
        (alice, "check", "Next hand soon"),
    ):
        bob.send(line) if mover is bob else alice.type(f"{line}\r")
        await alice.until(sign)
        changed, sent = cells(), len(alice.raw)
        alice.type("\x0c")
        await alice.until_sent(b"\x1b[2J", sent)
        assert cells() == changed


async def test_a_watcher_on_another_node_sees_the_table_move_and_no_hidden_card(pub, dial):
    alice, bob = await pub.call("alice"), await pub.call("bob")
    await alice.do("start")
    await bob.do("join 1")
    carol = await dial("carol", server=await pub.serve())
    await carol.do("watch 1", "JOIN 1  ")
    await alice.do("deal")
    await bob.do("bet 7")
    await carol.until("Pot 9")
    assert not re.search("[♣♦♥♠]", carol.raw.decode().partition("Hello")[2])
    await play_out(alice, bob)
    await carol.until("wins with")


async def test_a_turn_at_another_table_stays_in_the_title_bar(heads_up):
    alice, _ = heads_up
    await alice.do("start", r"\A Table 2: .*Your turn at table 1")
    await alice.do("1 call", "You call 4")
    assert "Your turn at" not in alice.text


async def test_the_lobbys_buttons_can_be_clicked(dial):
    alice = await dial("alice")
    alice.click(*alice.find("START  "))
    await alice.until("Table 1 is open")


async def test_a_window_too_short_for_the_table_says_so(dial):
    alice = await dial("alice", size=(80, 16))
    await alice.do("start stud7\rmaxai 7\rminai 7\rdeal", "too short to draw it")


async def test_a_losers_hand_is_named_once_at_the_showdown(pub, dial):
    callers = [await dial("alice"), await dial("bob")]
    await callers[0].do("start showdown", "Table 1 is open")
    await callers[1].do("join 1", "You join")
    await callers[0].do("deal", "wins")
    for caller in callers:
        await caller.until("Next hand soon")
        assert not re.search(r"(high|pair of \w+|two pair).* - \1", caller.text)
    assert sum(bool(re.search(r" - wins 2", caller.text)) for caller in callers) == 1
