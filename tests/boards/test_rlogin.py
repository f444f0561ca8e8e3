import re
import struct
from contextlib import suppress

import pytest

from door.boards.rlogin import Greeting
from door.settings.boards import Board
from tests.boards.conftest import FOX, OWL, SHARED, STRANGER, greeting
from tests.support.client import PASSWORD


@pytest.mark.parametrize(
    ("source", "fields", "name"),
    [
        (OWL, ("alice", "Alice Real"), "alice@OWL"),
        (FOX, ("let me in", "Zoë Q"), "Zoe_Q@FOX"),
        (SHARED, ("al", "[yak]al"), "al@YAK"),
        (FOX, ("let me in", "[OWL]al"), "OWL_al@FOX"),
    ],
)
async def test_a_listed_board_names_its_own_callers(pub, dial, source, fields, name):
    await pub.call("alice")
    caller = await dial(source, greeting(*fields))
    assert f"Hello, {name}." in await caller.news()
    assert caller.transcript[0] == "\0"


async def test_anyone_else_needs_the_password(pub, dial, caplog):
    caplog.set_level("INFO")
    for source, first, name in (
        (STRANGER, "al", "al"),
        ("127.0.0.6", "let me in", "cy"),
        (FOX, "let me ín", "di"),
    ):
        await pub.call(name)
        assert "Hello" not in await (await dial(source, greeting(first, name))).expect("Password:")
    assert "let me" not in caplog.text
    await pub.call("bob")
    assert "Hello, bob." in await (await dial(STRANGER, greeting(PASSWORD, "bob"))).news()
    await (await dial(STRANGER, greeting("[OWL]carol", "[OWL]carol"))).expect("Create account")


async def test_xtrn_goes_straight_there(pub, guest):
    assert "Table 1 is open" in (await guest("Ann", term="dumb;xtrn=VEGAS/9600")).welcome
    assert "is open" not in (await guest("Ann", term="dumb;xtrn=vegas")).welcome
    assert "able 1" in (await guest("Bo", term="dumb;xtrn=1")).welcome
    assert "no game or table" in (await guest("Cy", term="dumb;xtrn=kill all")).welcome
    for code, kind in (("paigow", "paigow"), ("video", "video")):
        await guest(code, term=f"dumb;xtrn={code}")
        account = await pub.node.accounts.require(f"{code}@OWL")
        assert [live.row.kind for live in await pub.node.tables.of_caller(account.id)] == [kind]


async def test_a_window_size_is_not_typed(pub, guest):
    bob, ann = await pub.call("bob"), await guest("Ann")
    size = b"\xff\xffss" + struct.pack(">4H", 30, 100, 0, 0)
    ann.socket.write(b"good " + size[:5])
    await ann.expect("good ")
    ann.socket.write(size[5:] + b"day\r")
    await bob.expect("<Ann@OWL> good day\r")


@pytest.mark.parametrize("data", [b"GET / HTTP/1.1\r\n", b"\0" + b"x" * 1024])
async def test_a_malformed_greeting_is_dropped(dial, data):
    with suppress(ConnectionResetError):
        assert await (await dial(STRANGER, data)).closed() == ""


async def test_an_endless_greeting_holds_a_place_only_briefly(pub, dial):
    await pub.node.config.set("test", "limits.connections", "1")
    slow = await dial(STRANGER, b"\0half")
    assert "server is full" in await (await dial(OWL, greeting("Ann"))).closed()
    await pub.clock.advance(5)
    assert await slow.closed() == ""
    await (await dial(OWL, greeting("Ann"))).expect("Hello")


def test_a_call_that_fits_no_board_at_a_shared_address_is_nobodys():
    listed = {"addresses": ("127.0.0.1",), "name_field": 2}
    boards = [Board(id="AA", secret="sesame", **listed), Board(id="BB", **listed | {"name_field": 1})]
    assert Greeting("sesame", "Mary", "").vouched_by(boards).board == "AA"
    assert Greeting("Mary", "[BB]Mary", "").vouched_by(boards).board == "BB"
    assert Greeting("sesamE", "Mary", "").vouched_by(boards) is None
    assert Greeting("sesame", "", "").vouched_by(boards) is None


@pytest.mark.parametrize("name_field", [1, 2])
@pytest.mark.parametrize("tag", ["[OTHER]", " [other] ", "[]", "[MYBBS2]", "[not a tag!]"])
def test_an_unlisted_tag_is_never_trusted(name_field, tag):
    boards = [Board(id="MYBBS", addresses=("127.0.0.1",), name_field=name_field)]
    for own in ("Mary Ann", "[mybbs]Mary Ann"):
        assert Greeting("Mary Ann", own, "").vouched_by(boards)[:2] == ("MYBBS", "Mary Ann")
        assert Greeting(own, f"{tag}Mary Ann", "").vouched_by(boards) is None
        assert Greeting(f"{tag}Mary Ann", own, "").vouched_by(boards) is None


async def test_another_boards_namesake_gets_neither_account_nor_seat(dial, guest):
    mary = await guest("Mary Ann", term="dumb;xtrn=vegas")
    other = await dial(OWL, greeting("Mary Ann", "[OTHER]Mary Ann"))
    assert "Hello" not in await other.expect("Name:")
    assert "<Mary_Ann@OWL> still here" in await mary.do("still here")


@pytest.mark.parametrize("tag", ["[OTHER]", "[]", "[!]", "[Sysop]"])
async def test_behind_a_secret_another_tag_is_another_caller(guest, tag):
    mary = await guest("Mary Ann", FOX)
    assert "Hello, Mary_Ann@FOX" not in (await guest(f"{tag}Mary Ann", FOX)).welcome
    assert "<Mary_Ann@FOX> still here" in await mary.do("still here")


async def test_the_manuals_sample_takes_no_password_for_a_name(pub, dial, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/boards.md").read_text(encoding="utf-8")
    sample = re.search(r"^boards:\n.*?(?=```)", manual, re.DOTALL | re.MULTILINE)[0]
    (pub.state / "pokerdoor.yaml").write_text(sample)
    pub.node.config.read_files()()
    assert [bool(board.secret) for board in pub.node.settings.boards] == [True, True]
    await pub.call("bob")
    syncterm = await dial("127.0.0.1", greeting(PASSWORD, "bob"))
    assert "Hello, bob." in await syncterm.news()
