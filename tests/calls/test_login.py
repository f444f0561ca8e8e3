import asyncio

import pytest

from door.chips import Purse
from door.errors import Refusal
from door.services.accounts._accounts import DAY_S, FAILURES_KEPT_S
from door.services.accounts._names import check_name
from tests.calls.scenes import chips, held
from tests.support.client import PASSWORD, play_out

FAR = "203.0.113.7"  # only ever a label on a service call

pytestmark = pytest.mark.full_cost  # Rushes of logins overlap while they hash.


async def answer(caller, line, prompt):
    caller.send(line)
    return await caller.expect(prompt)


@pytest.fixture
def waits(pub, monkeypatch):
    """The delays that were asked for, none of which is served."""
    asked = []

    async def note(seconds):
        asked.append(seconds)

    monkeypatch.setattr(pub.clock, "sleep", note)
    return asked


async def test_sign_up_asks_again_until_each_answer_will_do(pub):
    caller = await pub.connect()
    await caller.expect("Name:")
    await answer(caller, "", "Name:")
    assert "2 to 20 characters" in await answer(caller, "9 lives", "Name:")
    assert "could be taken for" in await answer(caller, "SysOp", "Name:")
    await answer(caller, "alcie", r"Create account\? \[Y/n\]")
    await answer(caller, "N", "Name:")
    await answer(caller, "  Alice ", "Create account")
    assert "Y or N" in await answer(caller, "maybe", "Create account")
    await answer(caller, "", "New password:")
    assert "at least 4" in await answer(caller, "abc", "New password:")
    await answer(caller, "first try", "Repeat password:")
    assert "didn't match" in await answer(caller, "first tyr", "New password:")
    assert await pub.node.accounts.all() == []
    await answer(caller, PASSWORD, "Repeat password:")
    await answer(caller, PASSWORD, "Hello, Alice")
    assert await chips(caller) == 1000
    [account] = await pub.node.accounts.all()
    assert (account.name, account.sysop) == ("Alice", False)
    assert account.password_hash.startswith("$argon2id$")
    assert PASSWORD not in caller.transcript


async def test_names_ignore_case(pub):
    await (await pub.call("Alice")).do("say hi")
    again = await pub.call("aLICE")
    assert "Hello, Alice" in again.welcome
    assert "Create" not in again.transcript


async def test_the_slower_of_two_sign_ups_for_one_name_is_told(pub):
    slow = await pub.connect()
    await answer(slow, "ALICE\r\ny\r\nother one", "Repeat password:")
    await pub.call("alice")
    assert "is taken" in await answer(slow, "other one", "Name:")


@pytest.mark.parametrize(
    "name",
    [
        "AI",
        "Ada[AI]",
        "Ada_AI",
        "ada.a1",
        "bot7",
        "PokerBot",
        "AdaAI",
        "AIAda",
        "hous3_2",
        "AI2",
        "House",
        "h0use",
        "høuse",
        "House1",
        "the_house",
        "TheDealer",
        "dealer-2",
        "admin_bob",
        "sysop",
        "SYS0P",
        "s.y.s.o.p",
        "sysøp",
        "Sýsop",
        "realsysop",
        "you",
        "ALL",
        "off",
        "x",
        "\u0430lice",
        "bob\u200b",
    ],
)
def test_names_that_pose_or_mislead_are_refused(name):
    with pytest.raises(Refusal):
        check_name(name)


@pytest.mark.parametrize(
    "name",
    [
        "Al",
        "Kai",
        "Aidan",
        "abbot",
        "Zoë",
        "Søren",
        "bob_2",
        "Whitehouse",
        "all-in-al",
        "a1ex",
        "Abbot",
        "Botticelli",
        "Aida",
        "AIDA",
        "Kai7",
        "MacKai",
        "Talbot",
    ],
)
def test_ordinary_names_are_allowed_but_not_past_twenty_characters(name):
    check_name(name)
    with pytest.raises(Refusal, match="2 to 20"):
        check_name(name.ljust(21, "z"))


async def test_three_wrong_passwords_end_the_call_but_not_the_owners(pub, waits, caplog):
    caplog.set_level("INFO")
    owner = await pub.call("alice")
    guesser = await pub.connect()
    await answer(guesser, "alice", "Password:")
    assert "Wrong password" in await answer(guesser, "guess one", "Password:")
    await answer(guesser, "guess two", "Password:")
    guesser.send(PASSWORD.upper())
    assert "limit of 3 wrong passwords" in await guesser.closed()
    assert await chips(owner) == 1000
    assert "Hello, alice" in (await pub.call("alice")).welcome
    await pub.call("alice")
    assert waits == [0.5, 1, 2]
    assert "wrong password for alice" in caplog.text
    assert "guess" not in caplog.text


async def test_delays_grow_by_name_and_by_address_to_a_bound_and_are_forgotten(pub, waits):
    await pub.serve()
    accounts = pub.node.accounts
    await accounts.create("alice", PASSWORD, FAR)
    for number in range(9):
        assert not await accounts.verify(f"nobody{number}", "guess", FAR)
    assert waits == [0.5, 1, 2, 4, 8, 16, 16, 16]
    waits.clear()
    assert await accounts.verify("alice", PASSWORD, "203.0.113.8")
    assert waits == []
    assert await accounts.verify("alice", PASSWORD, FAR)
    assert waits == [16]
    pub.clock.jump(FAILURES_KEPT_S)
    accounts.forget_old_failures()
    assert await accounts.verify("alice", PASSWORD, FAR)
    assert waits == [16]


async def test_guesses_sent_together_each_wait_longer(pub, waits):
    await pub.serve()
    await asyncio.gather(*(pub.node.accounts.verify("alice", "guess", FAR) for _ in range(4)))
    assert waits == [0.5, 1, 2]


async def test_sign_ups_from_one_address_are_limited_each_day(pub):
    await pub.serve(limits={"signups_per_address": 2})
    accounts = pub.node.accounts
    rush = [accounts.create(f"far{number}", PASSWORD, FAR) for number in range(3)]
    [refusal] = [r for r in await asyncio.gather(*rush, return_exceptions=True) if isinstance(r, Refusal)]
    assert "limit of 2 new accounts" in str(refusal)
    await accounts.create("elsewhere", PASSWORD, "203.0.113.8")
    for number in range(3):
        await accounts.create(f"near{number}", PASSWORD, "127.0.0.1")
    pub.clock.jump(DAY_S + 1)
    await accounts.create("tomorrow", PASSWORD, FAR)
    assert len(await accounts.all()) == 7


async def test_the_time_to_log_in_runs_out_only_for_those_still_at_it(pub):
    await pub.serve(limits={"login_seconds": 5})
    alice, dawdler = await pub.call("alice"), await pub.connect()
    await pub.clock.advance(0)
    await answer(dawdler, "", "Name:")
    await pub.clock.advance(4)
    await answer(dawdler, "bob", "Create account")
    await pub.clock.advance(1)
    assert "time to log in is 5 seconds" in await dawdler.closed()
    assert await chips(alice) == 1000


async def test_idle_time_counts_from_the_last_line_typed(pub):
    await pub.serve(limits={"idle_minutes": 1})
    alice, bob = await pub.call("alice"), await pub.call("bob")
    await pub.clock.advance(59)
    await bob.do("still here")
    await pub.clock.advance(1)
    assert "idle for the limit of 1 minute" in await alice.closed()
    await bob.expect("alice logs off")
    assert "1 caller online" in await bob.do("who")


async def test_logging_in_again_returns_the_seat_the_cards_and_the_turn(pub, dealt):
    alice, bob = dealt
    await pub.clock.advance(5)
    again = await pub.call("BOB")
    assert "from somewhere else" in await bob.closed()
    assert held(again.welcome) == held(bob.transcript)
    assert "Your turn to bet. Pot: 2." in again.welcome
    assert "55 seconds left" in again.welcome
    assert await alice.news() == ""
    assert "You bet 4" in await again.do("bet 4")
    await play_out(alice, again)
    assert "2 of 8 seats" in await alice.do("scan")


async def test_a_short_caller_is_topped_up_once_a_day_counting_their_stacks(pub):
    await pub.serve(chips={"starting": 50})
    alice, bob = await pub.call("alice"), await pub.call("bob")
    assert "tops you up with 150" in alice.welcome
    await alice.do("start")
    await bob.do("join")
    await alice.do("deal")
    await bob.do("quit")
    assert "tops you up" not in (await pub.call("bob")).welcome
    pub.clock.jump(DAY_S)
    alice, bob = await pub.call("alice"), await pub.call("bob")
    assert (await chips(alice), await chips(bob)) == (201, 200)
    assert await pub.node.store.ledger.balance(Purse((await pub.node.accounts.require("alice")).id)) == 0
    assert await pub.problems() == []
