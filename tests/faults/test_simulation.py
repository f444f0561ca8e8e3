import pytest
from msgspec import structs

from door.games.paigow import playing
from door.games.poker import dealing, seating, view
from door.services.tables._runner import Runner
from tests.calls.scenes import seated
from tests.faults.gremlin import FATES
from tests.faults.receipts import Receipts, stored_hands
from tests.faults.simulation import simulate


@pytest.mark.parametrize("seed", [2, 3])
async def test_a_short_night_loses_and_leaks_nothing(tmp_path, seed):
    night = await simulate(seed, tmp_path, steps=80)
    assert night.hands and night.world.struck
    assert night.world.secrecy.cards_checked and night.world.receipts.count


@pytest.mark.slow
@pytest.mark.timeout(300)
async def test_longer_nights_meet_every_game_and_every_fault(tmp_path_factory):
    nights = [await simulate(seed, tmp_path_factory.mktemp("night")) for seed in range(10, 20)]
    assert {kind for night in nights for kind in night.hands} == {"poker", "video", "paigow"}
    assert {fate for night in nights for fate in night.world.struck} == set(FATES)


@pytest.mark.slow
async def test_a_seed_gives_the_same_night_again(tmp_path_factory):
    nights = [await simulate(seed, tmp_path_factory.mktemp("night"), steps=100) for seed in (2, 2, 3)]
    first, again, other = (night.world.digest.digest() for night in nights)
    assert first == again != other


def poker_hands_go_to_everyone(patch):
    held = dealing.cards_held
    patch.setattr(dealing, "cards_held", lambda *args: structs.replace(held(*args), to=None))


def pai_gow_packets_go_to_everyone(patch):
    dealt = playing.dealt_events
    patch.setattr(playing, "dealt_events", lambda setup: [structs.replace(e, to=None) for e in dealt(setup)])


def a_view_shows_the_first_seat(patch):
    hand_view = view.hand_view
    patch.setattr(view, "hand_view", lambda hand, _, **rest: hand_view(hand, hand.seats[0].player.id, **rest))


def a_buy_in_loses_a_chip(patch):
    join = seating.join

    def short_changed(table, out, action, now):
        join(table, out, action, now)
        table.chair_of(action.player.id).chips -= 1

    patch.setattr(seating, "join", short_changed)


def nobody_sweeps(patch):
    async def nothing(*_, **__):
        pass

    patch.setattr(Runner, "sweep", nothing)


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (poker_hands_go_to_everyone, "leak: "),
        (a_buy_in_loses_a_chip, "chips: "),
        pytest.param(pai_gow_packets_go_to_everyone, "leak: ", marks=pytest.mark.slow),
        pytest.param(a_view_shows_the_first_seat, "leak: ", marks=pytest.mark.slow),
        pytest.param(nobody_sweeps, "stuck: ", marks=pytest.mark.slow),
    ],
)
async def test_a_planted_fault_is_caught_and_its_seed_is_given(
    tmp_path_factory, monkeypatch, plant, complaint
):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint) as caught:
        for seed in range(1, 9):  # Not every night comes across every fault.
            await simulate(seed, tmp_path_factory.mktemp("night"))
    assert f"python -m tests.faults.simulation {seed} 1" in caught.value.__notes__[-1]


async def test_an_acknowledged_move_that_is_not_stored_is_caught(pub):
    ann, bob = await seated(pub, "ann", "bob")
    await ann.do("deal")
    receipts = Receipts()
    for line in (await bob.do("bet 5")).splitlines():
        receipts.note("bob", line)
    await ann.do("fold")
    [hand], accounts = await stored_hands(pub.node.store), await pub.node.store.accounts.all()
    receipts.verify([hand], accounts)
    with pytest.raises(AssertionError, match=r"lost: bob .*You bet 5"):
        receipts.verify([structs.replace(hand, log=hand.log[1:])], accounts)
