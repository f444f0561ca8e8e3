"""What callers were told of their own moves and winnings, held against the stored hands."""

import re
from collections import defaultdict

from door.screen.fronts import Reader, table_text

from door.screen.marks import PLAIN
from door.services.node import all_games
from door.settings.model import Settings

GAMES = all_games(Settings)
DEALT = re.compile(r"Hand (\d+)(?: at table|: .* You bet)")
MOVE = re.compile(
    r"You (?:fold|check|stand pat|(?:call|bet|raise|draw|pay) \d|bring it|hold (?!the clock)).*"
)
SETTING = re.compile(r"You(?::| have) (high .*\))")


def receipt(line, name, pai_gow):
    """What a line acknowledges, if anything: a hand's number, or words."""
    if dealt := DEALT.match(line):
        return int(dealt[1])
    if re.match(rf"{name} (wins|loses) \d", line):
        return line
    if pai_gow:  # A wager may yet be taken back, so it is in no hand's log.
        return (setting := SETTING.match(line)) and setting[1]
    return line if MOVE.match(line) else None


def _retold(hand, account):
    events = GAMES[hand.kind].retell(hand.setup, hand.opening_stacks, [entry.move for entry in hand.log])
    reader = Reader(account.id, hand.table_number, hand.practice)
    for event in events:
        if event.reaches(account.id):
            for line in table_text(event, reader).translate(PLAIN).splitlines():
                if found := receipt(line, account.name, hand.kind == "paigow"):
                    yield found


async def stored_hands(store):
    return [await store.hands.load(hand_id) for hand_id in reversed(await store.hands.recent(10**9))]


class Receipts:
    def __init__(self):
        self._told = defaultdict(list)

    def note(self, name, line, *, table=None, pai_gow=False):
        """`table` is needed for a caller who plays at several at once."""
        if found := receipt(line, name, pai_gow):
            told = self._told[name, table]
            if not (pai_gow and told[-1:] == [found]):  # TURN and the showdown repeat a setting.
                told.append(found)

    @property
    def count(self):
        return sum(isinstance(each, str) for told in self._told.values() for each in told)

    def has_moved(self, name):
        told = self._told.get((name, None), ())
        return any(isinstance(each, str) and not each.startswith(name) for each in told)

    def verify(self, hands, accounts):
        """Each receipt is in the stored hands, in its place. Those may hold more: a reply can be lost."""
        stored = {hand.id for hand in hands}
        for (name, table), told in self._told.items():
            [account] = [each for each in accounts if each.name == name]
            own = [h for h in hands if account.id in h.opening_stacks and table in (None, h.table_number)]
            others = stored - {hand.id for hand in own}
            rest = (each for hand in own for each in _retold(hand, account))
            for index, each in enumerate(told):
                assert each in others or each in rest, (
                    f"lost: {name} was told {told[max(0, index - 8) : index + 1]}, and the last isn't stored"
                )
