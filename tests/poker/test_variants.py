"""Each game's own rules, on stacked decks."""

import pytest
from msgspec import structs

from door.cards.card import parse_cards
from door.games.poker import events as ev
from door.games.poker.actions import ChangeGame, Configure
from door.games.poker.moves import Bet, Call, Check, Discard, Fold, RaiseBy, RaiseTo
from tests.poker.builders import ANN, BEST, BOB, CAT, VARIANTS, WORST, Felt, only, playable, stacked

JACKS = "Js Jh 8d 6c 4s"
TENS = "Ts Th Ah Kc Qs"
HIGH_GAMES = [name for name, rules in VARIANTS.items() if rules.ranking == ("high",)]


def dealt(name, *holes, board="", chips=100, **settings):
    rules = playable(structs.replace(VARIANTS[name], **settings))
    return Felt(rules, *[chips] * len(holes)).deal(stacked(*holes, board=board))


def winnings(felt):
    return [(won.player, won.chips) for won in only(ev.Won, felt.call_down().settle())]


def winners(felt):
    return [player for player, _ in winnings(felt)]


def test_vegas_folds_a_hand_below_jacks_and_keeps_its_ante():
    assert dealt("vegas", TENS, JACKS, "2s 2h 3c 3d 7c").finish() == [99, 99, 102]


def test_vegas_deals_again_if_nobody_qualifies_and_draws_at_most_three():
    felt = dealt("vegas", f"{TENS} {JACKS}", f"{WORST} {BEST}")
    assert (felt.hand.deals, felt.hand.pot, felt.options.max_to) == (2, 2, 20)
    felt.play(Check(), Check())
    felt.refuses(felt.move(Discard((1, 2, 3, 4))), "too many")


def test_jackpots_needs_jacks_to_open_but_not_to_raise():
    felt = dealt("jackpots", TENS, JACKS)
    felt.refuses(felt.move(Bet(5)), "pair of jacks or better")
    assert ev.Acted(ANN, "raise", 10, 5, 10) in felt.play(Check(), Bet(5), RaiseBy(5))


def test_jackpots_deals_three_times_for_one_pot_and_then_shows_down():
    felt = dealt("jackpots", f"{JACKS} {JACKS} {WORST}", f"{WORST} {WORST} {TENS}")
    assert only(ev.Redealt, felt.play(*[Check()] * 6)) == [ev.Redealt("unopened")] * 2
    assert felt.actor is None
    assert winnings(felt) == [(BOB, 2)]


@pytest.mark.parametrize(("name", "chips"), [("jackpots", 1), ("showdown", 100)])
def test_a_hand_with_no_betting_is_shown_down_as_dealt(name, chips):
    felt = dealt(name, WORST, TENS, chips=chips)
    assert (felt.actor, felt.hand.deals) == (None, 1)
    assert winnings(felt) == [(BOB, 2)]


@pytest.mark.parametrize("winner", [0, 1])
def test_classic_breaks_ties_by_suit_and_gives_the_winner_the_button(winner):
    holes = ["Ah Ks Qs Js 9c"]
    holes.insert(winner, "As Kh Qd Jd 9d")
    felt = Felt(VARIANTS["classic"], None, practice=True).deal(stacked(*holes))
    assert (felt.stacks, felt.options.max_to) == ([1000, 1000], 999)
    player = felt.dealt_in[winner]
    assert winnings(felt) == [(player, 2)]
    assert felt.deal().dealt_in[-1] == player


def test_classic_is_not_played_for_real_chips():
    Felt(VARIANTS["draw"], 50).refuses(ChangeGame(ANN, False, VARIANTS["classic"]), "practice chips")


@pytest.mark.parametrize(
    ("name", "showing", "settings", "player"),
    [
        ("stud7", "Ac 2d 2c", {}, CAT),
        ("stud7", "Ac 2d 2c", {"aces": "low"}, ANN),
        ("stud7", "Ac 5d 2c", {"wild": "2"}, BOB),
        ("stud8", "Ac 2d 3c", {}, BOB),
        ("razz", "As Ks Kc", {}, BOB),
    ],
)
def test_the_worst_card_showing_brings_it_in(name, showing, settings, player):
    holes = [f"7{suit} 8{suit} {up}" for suit, up in zip("shd", showing.split(), strict=True)]
    felt = dealt(name, *holes, **settings)
    assert (felt.actor, felt.options.call, felt.options.min_to) == (player, 2, 4)


def test_a_bring_in_that_is_only_called_ends_the_round():
    felt = dealt("stud", "As 9h 2c", "Ks 3c Ah")
    felt.play(Call(), Call())
    assert (felt.hand.street, felt.hand.pot, felt.actor) == (1, 6, BOB)


@pytest.mark.parametrize(("name", "opener"), [("stud7", BOB), ("stud8", BOB), ("razz", CAT)])
def test_the_best_cards_showing_open_later_streets(name, opener):
    felt = dealt(name, "7s 8s Ac Kd", "7h 8h 2d 2c", "7d 8d 5c 6h")
    felt.play(Call(), Call(), Call())
    assert felt.actor == opener


@pytest.mark.parametrize("name", ["stud7", "stud8", "razz"])
@pytest.mark.parametrize(("players", "own", "shared"), [(7, 7, 0), (8, 6, 1)])
def test_eight_stud_players_share_the_last_card(name, players, own, shared):
    hand = Felt(VARIANTS[name], *[50] * players).deal().call_down().hand
    assert ({len(seat.hole) for seat in hand.seats}, len(hand.board)) == ({own}, shared)


def test_the_shared_last_card_plays():
    assert winners(dealt("stud7", "As Ah 2c 7d 9c Jd", "Ks Kh 3c 6d 8c Qd", board="Kd")) == [BOB]


@pytest.mark.parametrize(
    ("rival", "won"),
    [
        ("As 2h 3d 4c 8s Qh Jd", [(ANN, 3), (BOB, 3)]),
        ("As 2h 3d 4c 9s Qh Jd", [(ANN, 6)]),
        ("As 2h 3d 4c 5s Qh Jd", [(BOB, 3), (BOB, 3)]),
    ],
    ids=["split", "no low", "scoop"],
)
def test_stud8_splits_only_with_a_low(rival, won):
    assert winnings(dealt("stud8", "Ks Kh Kd 9c 7c 6d Th", rival)) == won


def test_razz_ignores_straights_and_flushes():
    assert winners(dealt("razz", "Ah 2h 3d 4c 6s Qh Jd", "As 2s 3s 4s 5s Kh Kd")) == [BOB]


def test_omaha8_quarters_a_shared_low():
    felt = dealt("omaha8", "As 2h Ks Kh", "Ad 2d Qs Jh", "9s 9h Ts Th", board="3c 6d 8h Kc Qd")
    assert winnings(felt) == [(ANN, 6), (ANN, 3), (BOB, 3)]


@pytest.mark.parametrize(
    ("hole", "board"),
    [("As Kh Qd 8c", "2s 5s 9s Js 3d"), ("As Ks Qs 8s", "2s 5h 9d Jc 3d")],
    ids=["one spade", "four spades"],
)
def test_omaha_uses_exactly_two(hole, board):
    assert winners(dealt("omaha", hole, "7h 7d Tc Kc", board=board)) == [BOB]


def test_pot_limit_allows_a_call_and_then_the_pot():
    felt = Felt(VARIANTS["omaha"], 500, 500, 500).deal()
    for most in (7, 23, 76):
        felt.refuses(felt.move(RaiseTo(most + 1)), f"largest raise is to {most}")
        felt.play(RaiseTo(most))
    felt.play(Call(), Call())
    assert felt.options.choices() == "CHECK, BET 2-228 or FOLD"


@pytest.mark.parametrize(("move", "pot", "folded"), [(Call(), 11, False), (Fold(), 3, True)])
def test_a_face_up_three_in_baseball_pays_or_folds(move, pot, folded):
    felt = dealt("baseball", "As Ah 7c", "Ks Kh 3c", "Qs Qh 8c")
    assert (felt.actor, felt.options.choices()) == (BOB, "CALL 8 or FOLD")
    felt.refuses(felt.move(Check()), "costs 8")
    felt.play(move)
    assert (felt.hand.pot, bool(felt.hand.seats[1].folded)) == (pot, folded)
    assert (felt.actor, felt.options.call) == (ANN, 1)


def test_only_a_face_up_four_in_baseball_earns_a_card_and_it_is_face_down():
    ann, bob = dealt("baseball", "4s 3h 7c", "Ks Kh 4c 9d").hand.seats
    assert (len(ann.hole), bob.hole, bob.up) == (3, parse_cards("Ks Kh 4c 9d"), parse_cards("4c"))


def test_threes_and_nines_are_wild_in_baseball():
    assert winners(dealt("baseball", "As Ks Qs Js Ts 2h 5d", "3c 9c 7s 7h 7d 2c 5c")) == [BOB]


def test_the_spit_and_its_rank_are_wild_for_everyone():
    felt = dealt("spit", "As Ah Ad 2c", "6s 6h 8d 8c", board="6d")
    assert [won.name for won in only(ev.Won, felt.call_down().settle())] == ["five of a kind, eights"]


@pytest.mark.parametrize(("board", "winner"), [("Ks 2h Kh 3d Qc", ANN), ("Ks Kh 2h 3d Qc", BOB)])
def test_crisscross_uses_one_arm(board, winner):
    felt = dealt("crisscross", "Kd 9c 7c 5s 4h", "As Ah 8d 6c Th", board=board)
    assert len(only(ev.BoardDealt, felt.play(*[Check()] * 12))) == 5
    assert winners(felt) == [winner]


@pytest.mark.parametrize(("name", "draws"), [("lowball", 1), ("triple", 3)])
@pytest.mark.parametrize("rival", ["As 2h 3d 4c 5s", "2h 3d 4c 5s 6s", "2s 3s 4s 5s 7s"])
def test_deuce_to_seven_counts_aces_straights_and_flushes_against_a_hand(name, draws, rival):
    felt = dealt(name, rival, "Kh Qd Jc Th 8d").call_down()
    assert sum(act.deed == "draw" for act in felt.hand.history) == 2 * draws
    assert winners(felt) == [BOB]


def test_triple_draw_doubles_the_bet_after_the_second_draw():
    felt, bets = Felt(VARIANTS["triple"], 100, 100).deal(), {}
    while felt.actor:
        if felt.options.phase == "bet":
            bets[felt.hand.street] = felt.options.max_to - felt.options.bet
        felt.play(felt.passive_move)
    assert list(bets.values()) == [4, 4, 8, 8]


@pytest.mark.parametrize("name", ["draw", "spit", "triple"])
@pytest.mark.parametrize("cycles", range(6))
def test_cycles_give_that_many_draws_with_betting_around_each(name, cycles):
    felt = Felt(VARIANTS[name], 100, 100)
    felt.configure(cycles=cycles, small_blind=0, big_blind=0)
    deeds = [act.deed for act in felt.deal().call_down().hand.history if act.seat == 0]
    assert deeds == (["check", "draw"] * cycles + ["check"] if cycles else [])


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("draw", {"cycles": 6}, "from 0 to 5"),
        ("holdem", {"cycles": 1}, "has no draw"),
        ("triple", {"cycles": 0}, "blinds need a betting round"),
        ("vegas", {"min_discard": 4}, "smallest discard"),
        ("razz", {"jokers": 1}, "only in high games"),
        ("baseball", {"max_players": 8}, "between 2 and 7"),
    ],
)
def test_a_setting_that_contradicts_the_game(name, changes, reason):
    Felt(VARIANTS[name], 50).refuses(Configure(ANN, False, changes), reason)


@pytest.mark.parametrize(
    ("hole", "rival"), [("As Ah 9d 5c 3s", "2s 2h 8d 6c 4s"), ("As Kh Qd Jc Ts", "2s 2h 8d 6c 4s")]
)
@pytest.mark.parametrize(("aces", "winner"), [("high", ANN), ("low", BOB)])
def test_low_aces_make_the_lowest_pair_and_no_top_straight(hole, rival, aces, winner):
    assert winners(dealt("draw", hole, rival, aces=aces)) == [winner]


@pytest.mark.parametrize("name", HIGH_GAMES)
@pytest.mark.parametrize(("card", "settings"), [("O", {"jokers": 1}), ("2c", {"wild": "2"})])
def test_a_wild_card_plays_in_every_high_game(name, card, settings):
    count = VARIANTS[name].hole_cards
    aces = ["As", "Ah", "Qd", "Jc", "8s", "6c", "5d"][:count]
    kings = [card, "Ks", "Kh", "Td", "7c", "6h", "5s"][:count]
    board = "Kd 9h 3d 4c 7h" if name != "spit" else "9h"
    holes = " ".join(aces), " ".join(kings)
    felt = dealt(name, *holes, board=board if VARIANTS[name].board_cards else "", min_ai=0, **settings)
    if name == "jackpots":
        felt.play(Bet(1))
    assert winners(felt) == [BOB]
