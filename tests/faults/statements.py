"""What callers were told beyond the lines of a hand: of chips, ledgers and whispers, and in replies."""

import re
from collections import Counter, defaultdict
from itertools import count

# By the reason that the ledger gives. A tournament's seat isn't bought.
PAYMENTS = {
    "buy-in": r"^(?:You join table \d+ with|.*You sit down with|You add) (\d+) (?!tournament)",
    "cash-out": r"^You leave table \d+, with (\d+) chips? for your wallet",
    "entry": r"^You register for tournament \d+, for (\d+) ",
    "prize": r"^{name} (?:wins the tournament.*, and|finishes .*, and wins) (\d+) ",
}
LEDGER = re.compile(r"^Ledger of table \d+, night (\d+):\n.*\n((?:  .*\n)+)Total: ", re.MULTILINE)


class Statements:
    def __init__(self):
        self.payments = Counter()  # by name, reason and chips
        self.ledgers = set()  # each a night's number, and its rows of name, bought and cashed
        self.serials = count(1)  # of whispers
        self.whispers, self.mail = set(), set()  # those acknowledged, and those shown to their readers
        self.replies = defaultdict(list)  # the moves that got an `ok`, by name and hand

    def note(self, name, text):
        for reason, pattern in PAYMENTS.items():
            for chips in re.findall(pattern.format(name=name), text, re.MULTILINE):
                self.payments[name, reason, int(chips)] += 1
        for night, rows in LEDGER.findall(text):
            cells = (row.split() for row in rows.splitlines())
            self.ledgers.add(
                (int(night), tuple((who, int(paid), int(back)) for who, paid, back, *_ in cells))
            )
        self.whispers.update(re.findall(r"You whisper to \S+ letter (\d+)\.", text))
        self.note_mail(text)

    def note_mail(self, text):
        self.mail.update(re.findall(r"(?:whispers|whispered .* ago): letter (\d+)\.", text))

    @property
    def unread(self):
        return self.whispers - self.mail

    def replied(self, name, hand_id, move):
        self.replies[name, hand_id].append(move)

    def paid(self, reason):
        return sum(times for (_, why, _), times in self.payments.items() if why == reason)
