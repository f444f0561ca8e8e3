"""What release 0.1.0 stored must work for good. `evening.py` tells how it came about."""

import asyncio
import json
import re

import asyncssh
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from door.games.poker.state import RULES_VERSION
from tests.calls.scenes import chips, held
from tests.support.client import Client, play_out
from tests.support.postgres import on_both
from tests.support.process import shell
from tests.sysop.scenes import dial_ssh, turned_away

pytestmark = on_both


async def pokerdoor(pub, *args):
    status, out, err = await shell(*args, "--state", pub.state, database=pub.database)
    assert status == 0, out + err
    return out


async def finish(pub, caller):
    """Call and stand pat against an AI. Returns all that the caller saw."""
    seen = ""
    for _ in range(30):
        seen += await caller.do("turn")
        if re.search(r" wins \d+", seen):
            return seen
        seen += await caller.do("stand" if "Your turn to draw" in await caller.do("turn") else "call")
        await pub.clock.advance(2)
    raise AssertionError(f"The hand never ended:\n{seen}")


async def test_it_is_sound_with_the_same_checksums_and_chips(pub, old):
    hands = old.facts["hands"].values()
    verdict = await pokerdoor(pub, "check", "--all")
    assert verdict == f"All is sound: the database, the ledger and {len(hands)} hands.\n"
    stored = await old.rows("SELECT id, status, checksum FROM hands ORDER BY id")
    assert stored == [(hand["number"], hand["status"], hand["checksum"]) for hand in hands]
    listed = re.findall(r"(\S+) +(\d+) chips", await pokerdoor(pub, "user", "list"))
    assert {name: int(amount) for name, amount in listed} == old.facts["chips"]


async def test_finished_hands_are_told_as_they_were_played(pub, old):
    callers = {name: await pub.call(name) for name in ("Ann", "Cy", "Flo", "Gus")}
    told = {}
    for scene, hand in old.facts["hands"].items():
        if hand["status"] == "settled":
            name = next(
                (name for name in callers if name in hand["net"]), "Flo" if "video" in scene else "Ann"
            )
            told[scene] = await callers[name].do(f"replay {hand['number']}")
            assert re.search(rf"Hand {hand['number']}\b", told[scene]), told[scene]
    for scene, line in (
        ("raise and fold", "back 150"),
        ("raise and quit", "Di wins 20"),
        ("raise and fold of three", "Ed wins 25"),
        ("short big blind", "Ed wins 21 from the main pot"),
        ("all-in run-out", "Di wins 60 from the main pot"),
        ("video", "1:4s 2:4c 3:7s 4:5s 5:9c"),
        ("pai gow faceup", "Gus wins 43"),
    ):
        assert line in told[scene]


@pytest.mark.slow
async def test_finished_poker_hands_are_reviewed(pub, old):
    for scene in ("raise and fold", "raise and quit", "short big blind", "all-in run-out"):
        hand = old.facts["hands"][scene]
        told = ""
        for name in hand["net"]:
            told += await (await pub.call(name)).do(f"review {hand['number']}")
        assert told.count(f"Review of hand {hand['number']}") == len(hand["net"])
        assert re.search(r"Chance \d+%.*\n.*You chose", told), told


@pytest.mark.slow
async def test_poker_hands_export_and_replay_to_the_same_stacks(pub, old):
    path = pub.state / "all.phhs"
    path.write_text(await pokerdoor(pub, "export", "--all-cards"))
    status, out, err = await shell("replay", path, "--stacks")
    assert (status, err, len(out.splitlines())) == (0, "", old.number("all-in run-out"))
    assert f"[{old.number('raise and fold')}]: 210 190\n" in out
    assert f"[{old.number('short big blind')}]: 183 21 203\n" in out


async def test_every_stored_event_reads(pub, old):
    posts = await old.rows("SELECT stream, events FROM posts")
    assert {stream.partition(":")[0] for stream, _ in posts} >= {"table", "talk", "inbox", "house", "rare"}
    await pub.serve()
    for _, events in posts:
        assert len(pub.node.feed.decode(events.encode())) == len(json.loads(events))


async def test_callers_find_what_they_left(pub, old):
    jo, bob, ed, di = [await pub.call(name) for name in ("Jo", "Bob", "Ed", "Di")]
    assert "The Old Room" in jo.transcript
    assert "Mind the step" in jo.welcome
    assert "<Bob> good evening" in jo.welcome
    assert re.search("Ann.*deal on Friday", jo.welcome)
    assert "Plays for the caf" in await jo.do("whois Bob")
    assert "slate" in await bob.do("set theme")
    assert "Kit" in await bob.do("/ignore")
    assert "Quiet, please" in await di.do("join #snug")
    assert "invite" in await ed.do("join #snug")
    for name in ("Bill", "BiII"):  # look-alikes, which only a new account may not be
        assert f"Hello, {name}" in (await pub.call(name)).welcome


async def test_the_sysops_orders_stand(pub, old):
    ann, kit = await pub.call("Ann"), await pub.call("Kit")
    assert "marked cards" in await turned_away(pub, "Mal", pub.servers[0])
    assert "203.0.113.0/24" in await ann.do("/ban")
    assert "muted" in await kit.do("say hello")
    assert "marked cards" in await ann.do("/audit 50")
    assert await chips(await pub.call("Newcomer")) == 750


async def test_a_key_and_a_board_still_log_their_callers_in(pub, old):
    boards = "boards:\n  - {id: OWL, addresses: [127.0.0.1], name_field: 2, secret: let me in}\n"
    (pub.state / "pokerdoor.yaml").write_text(boards)
    listeners = (await pub.serve()).listeners
    pem = Ed25519PrivateKey.from_private_bytes(bytes(32)).private_bytes(
        Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()
    )
    port = await listeners.open_ssh("127.0.0.1", 0, pub.state)
    async with dial_ssh(port, "Bob", client_keys=[asyncssh.import_private_key(pem)]) as bob:
        assert "Password" not in await bob.expect("Hello, Bob")
    reader, writer = await asyncio.open_connection("127.0.0.1", await listeners.open_rlogin("127.0.0.1", 0))
    writer.write(b"\0let me in\0Mary Ann\0dumb/9600\0")
    mary = Client(reader, writer)
    await mary.expect("Hello, Mary_Ann@OWL")
    assert await chips(mary) == 1000  # A new account would have 750.
    mary.hang_up()


async def test_two_callers_finish_their_hand_and_play_the_next_under_todays_rules(pub, old):
    cy, di = await pub.call("Cy"), await pub.call("Di")
    assert held(await cy.do("hand")) == ["8s", "3d"]
    assert "CALL 28" in await di.do("turn")
    assert " wins 60 " in await play_out(cy, di)
    assert await old.hand(old.number("open poker")) == ("settled", 1)
    await di.news()
    dealt = await cy.do("deal")
    assert "You post the big blind" in dealt
    assert " wins " in await play_out(cy, di)
    assert await old.hand(int(re.search(r"Hand (\d+)", dealt)[1])) == ("settled", RULES_VERSION)
    assert await chips(cy) + await chips(di) == old.facts["chips"]["Cy"] + old.facts["chips"]["Di"]
    assert await pub.problems() == []


async def test_an_open_hand_keeps_the_rules_that_it_was_dealt_under(pub, old):
    cy, _ = await pub.call("Cy"), await pub.call("Di")
    assert "Di wins 4" in await cy.do("fold") + await cy.news()  # The unanswered raise goes back.
    assert await chips(cy) == old.facts["chips"]["Cy"] - 2
    assert await pub.problems() == []


@pytest.mark.slow
async def test_the_other_open_hands_finish(pub, old):
    ed, ivy, flo, gus, ann, bob = [await pub.call(name) for name in ("Ed", "Ivy", "Flo", "Gus", "Ann", "Bob")]
    assert held(await flo.do("hand")) == ["2c", "2s", "8s", "6c", "2h"]
    assert "Flo wins 15 with 3 of a Kind" in await flo.do("stand")
    assert "Dealer: high" in await gus.do("house") + await gus.news()
    assert "Jasper[AI]" in await finish(pub, ed)
    assert "Kit[AI]" in await finish(pub, ivy)
    assert await chips(ivy) == old.facts["chips"]["Ivy"]  # Practice chips are no part of it.
    for scene in ("open video", "open pai gow", "open against an AI", "open practice"):
        assert await old.hand(old.number(scene)) == ("settled", 1), scene
    await ann.do("deal")  # at the table that was between hands
    assert " wins " in await play_out(ann, bob)
    assert "All is sound" in await pokerdoor(pub, "check", "--all")


async def test_open_hands_finish_though_nobody_calls_back(pub, old):
    await pub.serve()
    await pub.clock.advance(900)  # A learner who is alone has ten minutes more.
    for scene in ("open poker", "open pai gow", "open against an AI", "open practice"):
        assert await old.hand(old.number(scene)) == ("settled", 1), scene
    assert await pub.problems() == []


async def test_the_ais_begin_to_remember_from_a_hand_that_was_open(pub, old):
    await finish(pub, await pub.call("Ed"))
    sql = "SELECT name, hands FROM habits JOIN accounts ON id = player WHERE game LIKE 'wallet %'"
    assert await old.rows(sql) == [("Ed", 1)]
