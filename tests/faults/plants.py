"""Each spoils a copy of a finished run's evidence in one way, which the verdict must notice."""

from copy import deepcopy
from dataclasses import replace
from types import SimpleNamespace

from msgspec import structs

from tests.faults import verdict


def judge_with(plant, site):
    run = SimpleNamespace(
        records=site.records, receipts=deepcopy(site.receipts), statements=deepcopy(site.statements)
    )
    records = replace(run.records, **(plant(run) or {}))
    verdict.judge(records, run.receipts, run.statements)


def an_ok_for_a_move_that_is_not_stored(run):
    next(moves for (name, _), moves in run.statements.replies.items() if name == "holdempage").append("stand")


def word_of_a_move_that_is_not_stored(run):
    run.receipts.note("stud2", "You raise 7777.")


def _without_payment(run, reason):
    name, _, chips = next(each for each in run.statements.payments if each[1] == reason)
    [player] = [each.id for each in run.records.players if each.name == name]
    lost = player, reason, chips
    return {"transfers": [t for t in run.records.transfers if (t.target, t.reason, t.chips) != lost]}


def a_lost_buy_in(run):
    return _without_payment(run, "buy-in")


def a_lost_prize(run):
    return _without_payment(run, "prize")


def a_lost_whisper(run):
    run.statements.mail.remove(min(run.statements.whispers))


def a_chip_lost_from_a_night(run):
    table, (first, *rest) = next(each for each in run.records.nights.items() if each[1])
    row, *others = first.rows
    short = structs.replace(first, rows=(structs.replace(row, cashed=row.cashed - 1), *others))
    return {"nights": run.records.nights | {table: [short, *rest]}}


def a_chip_lost_from_a_pool(run):
    first, *rest = run.records.tournaments
    short, winner = first.copy(), max(first.entrants.values(), key=lambda each: each.prize)
    short.update(winner.player.id, prize=winner.prize - 1)
    return {"tournaments": [short, *rest]}


def a_chip_lost_from_a_wallet(run):
    """It goes to the bank, so the balances still add up."""
    balances = dict(run.records.balances)
    balances[max(balances)] -= 1
    balances[0, 0] += 1
    return {"balances": balances}


def no_sit_and_go(run):
    return {"tournaments": []}


COMPLAINTS = {
    an_ok_for_a_move_that_is_not_stored: "lost: holdempage got an ok",
    word_of_a_move_that_is_not_stored: "lost: stud2 was told",
    a_lost_buy_in: "lost: these payments .*buy-in",
    a_lost_prize: "lost: these payments .*prize",
    a_lost_whisper: "lost: whispers",
    a_chip_lost_from_a_night: "chips: this night doesn't add up",
    a_chip_lost_from_a_pool: "chips: tournament .* from a pool",
    a_chip_lost_from_a_wallet: "chips: .* is due",
    no_sit_and_go: "no play: .*sit-and-gos",
}
