"""Each client that callers use, at each size."""

import re

import pytest

from door.cards.card import card_text
from tests.support.client import play_out

CLIENTS = {
    "SyncTERM": ("syncterm", "cp437", "♣♦♥♠"),
    "NetRunner": ("ansi-256color", "cp437", "cdhs"),
    "Windows": ("ANSI", "cp437", "cdhs"),
    "PuTTY": ("xterm", "utf-8", "♣♦♥♠"),
    "OpenSSH": ("xterm-256color", "utf-8", "♣♦♥♠"),
    "VT100": ("vt100", "ascii", "cdhs"),
}
SIZES = [(80, 24), (132, 50), (40, 24)]


def drawn(card, suits):
    rank, suit = card_text(card)
    return f"(?:{'T|10' if rank == 'T' else rank}){suits['cdhs'.index(suit)]}"


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("client", CLIENTS)
async def test_eight_seats_of_stud_fit(pub, dial, client, size):
    term, charset, suits = CLIENTS[client]
    caller = (
        await dial("José", term, charset, size)
        if charset != "ascii"
        else await dial("Jose", term, charset, size)
    )
    await caller.do("start stud7\rmaxai 7\rminai 7\rdeal", "Your turn to bet")
    view = (await pub.node.tables.by_number(1)).view(1)
    bar = next(y for y, row in enumerate(caller.rows) if re.search(r"FOLD .* 60s", row))
    picture = "\n".join(caller.rows[:bar])
    assert picture.startswith(" Table 1: seven-card stud")
    assert f"Pot {view.hand.pot}" in picture
    assert len(view.hand.seats) == 8
    for seat in view.hand.seats:
        assert re.search(rf"{re.escape(seat.player.name[:9])}.* {seat.stack}", picture)
        for card in () if seat.folded else seat.cards if seat.player.id == 1 else seat.up:
            assert re.search(drawn(card, suits), picture)
    for offer in view.hand.options.offers():
        assert offer in caller.rows[bar]
    assert size[1] - bar > 6
    assert (caller.screen.cursor.y, caller.input_row) == (size[1] - 1, ">")
    assert all(len(row) < size[0] for row in caller.rows)
    assert b"\xe2" not in caller.raw or charset == "utf-8"


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_a_showdown_of_seven_cards_each_is_all_in_sight(pub, dial, size):
    alice = await dial("alice", size=size)
    others = [await pub.call(f"player{number}") for number in range(6)]
    await alice.do("start stud7\rsitout", "sit out")
    for other in others:
        await other.do("set muck off")
        await other.do("join 1")
    await alice.do("deal", "Hand 1")
    await play_out(*others)
    await alice.until("Next hand soon")
    picture = "\n".join(alice.rows[: alice.find("Next hand soon")[1]])
    for seat in (await pub.node.tables.by_number(1)).view(1).last_hand.seats:
        assert len(seat.cards) == 7
        assert all(re.search(drawn(card, "♣♦♥♠"), picture) for card in seat.cards)


async def test_a_size_of_one_by_one_is_taken_for_80_by_24(dial):
    caller = await dial("alice", "ansi-256color", "cp437", reported=(1, 1))
    await caller.do("start", "DEAL  ")
    assert caller.screen.cursor.y == 23


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_a_client_with_no_terminal_gets_only_ascii_lines(dial, size):
    caller = await dial("alice", "dumb", "ascii", size)
    await caller.do("start\rdeal", "Your turn to bet")
    assert re.fullmatch(rb"[ -~\r\n]*", caller.raw)


async def test_netcat_gets_only_ascii_lines(pub):
    alice = await pub.call("alice")
    await alice.do("start")
    alice.send("deal")
    await play_out(alice)
    assert re.fullmatch(r"[ -~\r\n]*", alice.transcript)


async def test_cp437_and_utf8_callers_read_each_others_accents(dial):
    dos, modern = await dial("René", "syncterm", "cp437"), await dial("Zoë")
    dos.type("ça va, señor?\r")
    await modern.until("<René> ça va, señor")
    modern.type("très bien ♠ 好\r")
    await dos.until(r"<Zoë> très bien ♠ \?")


@pytest.mark.parametrize(("term", "charset"), [("xterm", "utf-8"), ("syncterm", "cp437")])
async def test_the_terminal_is_left_clean(dial, term, charset):
    caller = await dial("alice", term, charset)
    await caller.do("start\rdeal", "Your turn  ")
    caller.type("logoff\r")
    await caller.closed()
    screen = caller.screen
    assert screen.margins in (None, (0, 23))
    assert (screen.cursor.attrs.fg, screen.cursor.attrs.bg, screen.cursor.x) == ("default", "default", 0)
    assert "Goodbye, alice" in caller.rows[screen.cursor.y - 1]
    for mode in (b"1000", b"1006", b"1049"):
        assert caller.raw.count(b"?" + mode + b"h") == caller.raw.count(b"?" + mode + b"l")
