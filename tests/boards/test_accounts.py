import pytest

from commands.board_visit import keep_time
from door.boards.caller import BoardCaller
from door.services.accounts._boards import BoardAccounts
from door.services.runtime._trail import THE_SHELL
from tests.boards.conftest import FOX, OWL, greeting


@pytest.fixture
def accounts(server):
    node = server.node
    return BoardAccounts(node.store, node.trail, node.clock, lambda: node.settings)


async def test_an_account_follows_its_person(accounts):
    async def name(*fields):
        return (await accounts.account_of(BoardCaller(*fields))).name

    assert await name("OWL", "Mary Ann", "M. Real", 7) == "Mary_Ann@OWL"
    assert await name("OWL", "Queenie", "M. Real", 7) == "Mary_Ann@OWL"
    assert await name("OWL", "QUEENIE") == "Mary_Ann@OWL"
    assert await name("FOX", "Queenie", "M. Real", 7) == "Queenie@FOX"
    assert await name("OWL", "Mary Ann", "Another", 8) == "Mary_Ann2@OWL"
    assert await name("OWL", "Heir", "A Newcomer", 7) == "Heir@OWL"
    assert await name("OWL", "Mary_Ann") == "Mary_Ann3@OWL"
    for number, real in enumerate(("", "None"), 9):
        assert await name("OWL", f"Shy{real}", real, number) == f"Shy{real}@OWL"
        assert await name("OWL", f"Bold{real}", real, number) == f"Bold{real}@OWL"


async def test_callers_cut_to_one_word_are_told_apart_by_place(accounts, caplog):
    for _ in range(2):
        names = [
            (await accounts.account_of(BoardCaller("OWL", "Mary", place=place))).name
            for place in ("Leeds", "Perth", "", "LEEDS")
        ]
        assert names == ["Mary@OWL", "Mary2@OWL", "Mary3@OWL", "Mary@OWL"]
    assert "called Mary who give the same location share an account" in caplog.text
    assert (await accounts.account_of(BoardCaller("OWL", "Mary", "M. Real", 7))).name == "Mary@OWL"
    assert (await accounts.account_of(BoardCaller("OWL", "Mary", place="Perth"))).name == "Mary2@OWL"


async def test_an_account_opened_without_a_place_locks_nobody_out(accounts, caplog):
    old = await accounts.account_of(BoardCaller("OWL", "Mary"))  # as 0.1.0 opened it
    assert "share an account" not in caplog.text
    for place in ("Leeds", "Perth", "Leeds"):
        assert (await accounts.account_of(BoardCaller("OWL", "Mary", place=place))).id == old.id
    assert "called Mary share an account" in caplog.text


async def test_a_look_alike_gets_a_number(accounts):
    for _ in range(2):
        names = [
            (await accounts.account_of(BoardCaller("OWL", alias))).name for alias in ("Bill", "BiII", "Bi11")
        ]
        assert names == ["Bill@OWL", "BiII2@OWL", "Bi113@OWL"]


async def test_no_alias_poses(accounts):
    stems = {"Sysop": "Caller", "Ada[AI]": "Ada", "S y s o p": "Caller2"}
    for alias, stem in (
        stems | {"D\u0435aler": "Caller3", "!!!": "Caller4", "x@FOX": "x_FOX", "The House": "Caller5"}
    ).items():
        assert (await accounts.account_of(BoardCaller("OWL", alias))).name == f"{stem}@OWL"


async def test_sysop_by_level_only_if_the_settings_say_so(server, accounts):
    async def is_sysop(board, security):
        caller = BoardCaller(board, "Ann", security=security)
        return (await accounts.follow_level(await accounts.account_of(caller), caller)).sysop

    assert not await is_sysop("FOX", 255)
    assert [await is_sysop("OWL", level) for level in (89, 90, None, 10)] == [False, True, True, False]
    await server.node.admin.set_sysop(THE_SHELL, await server.node.accounts.require("Ann@OWL"), True)
    assert [await is_sysop("OWL", level) for level in (99, 10)] == [True, True]


async def test_no_login_reaches_a_board_account(pub, guest):
    ann = await guest("Ann")
    for line in ("password", "/key", "/key add ssh-ed25519 AAAA"):
        assert "no password or keys" in await ann.do(line)
    stranger = await pub.connect()
    stranger.send("ann@owl")
    await stranger.expect("calls through a bulletin board")
    stranger.send("Bob@OWL")
    await stranger.expect("A name is")
    assert await pub.node.accounts.verify("Ann@OWL", "", "127.0.0.1") is None


async def test_a_ban_holds(pub, guest, dial):
    boss, pac = await pub.call("boss", sysop=True), await guest("2 Pac")
    await boss.do("/ban 2 Pac 1h noise")
    assert "banned" in await pac.closed()
    assert "You are banned" in await (await dial(OWL, greeting("2 PAC"))).closed()
    await boss.do("/unban 2 pac")
    assert "Hello, 2_Pac@OWL" in (await guest("2 Pac")).welcome


async def test_an_alias_as_people_type_it(pub, guest):
    bob, jose = await pub.call("bob"), await guest("José Ruiz")
    for typed in ("José Ruiz", "jose_ruiz", "JOSÉ RUIZ@owl", "@José_Ruiz@OWL:"):
        assert "You whisper to Jose_Ruiz@OWL: hi  there" in await bob.do(f"whisper {typed} hi  there")
        await jose.expect("bob whispers: hi  there")
    assert "looks private" in await bob.do("tell José Ruiz a secret")
    assert "<bob> dealer Jose Ruiz is slow" in await bob.do("dealer José Ruiz is slow")
    assert "Jose_Ruiz@OWL" in await bob.do("/wave José Ruiz")
    await bob.do("start")
    await jose.do("join 1")
    await bob.do("dealer José Ruiz")
    await jose.expect("You are now the dealer")


async def test_never_the_wrong_person(pub, guest):
    bob, mary, owl = await pub.call("bob"), await pub.call("Mary"), await guest("Mary Ann")
    assert "Mary_Ann@OWL or Mary:" in await bob.do("whisper Mary Ann hello")
    assert "You whisper to Mary: Ann is here" in await bob.do("whisper Mary: Ann is here")
    for line in ("whisper Mary Ann@owl hi", 'whisper "Mary Ann" hi'):
        assert "You whisper to Mary_Ann@OWL: hi" in await bob.do(line)
        await owl.expect("whispers: hi")
    fox, _ = await guest("Mary Ann", FOX), await guest("Mary", FOX)
    assert "You whisper to Mary: yours" in await bob.do("whisper mary yours")
    assert "Mary_Ann@FOX or Mary_Ann@OWL" in await bob.do("whisper mary_ann hello")
    for caller in (fox, owl):
        caller.send("logoff")
        assert "whispers" not in await caller.closed()
    assert "more than one caller" in await bob.do("whisper Mary Ann hello")
    assert "hello" not in await mary.news()


async def test_a_mention_rings(pub, guest):
    bob, mary = await pub.call("bob"), await guest("Mary Ann")
    await mary.do("set bell on")
    await bob.do("evening, all")
    await mary.expect("evening, all")
    assert "\a" not in mary.transcript
    await bob.do("evening, Mary_Ann@OWL")
    await mary.news()
    assert "\a" in mary.transcript


async def test_time_left(pub, guest, monkeypatch):
    async def go_to(caller, code):
        keep_time(caller, pub.clock.now() + 180)

    monkeypatch.setattr("commands.visit.go_to", go_to)
    ann = await guest("Ann", term="dumb;xtrn=x")
    assert "You have 3 minutes left" in ann.welcome
    for warning in ("2 minutes", "1 minute"):
        await pub.clock.advance(60)
        assert f"ends in {warning}." in await ann.news()
    await pub.clock.advance(60)
    assert "time on the board is up" in await ann.closed()
