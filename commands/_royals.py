"""A player's royals, as lines of text."""

from datetime import UTC, datetime

from door.games.video._royals import Royal, RoyalRecord
from door.screen.marks import Style, styled
from door.screen.video.lines import money


def record_text(record: RoyalRecord) -> str:
    if record.royals:
        lines = [styled(Style.HEADING, "Your royals at video poker, by UTC:"), *map(_line, record.royals)]
        lines.append(f"REPLAY {record.royals[0].hand_id} shows the latest.")
    else:
        lines = ["You have no royal flush at video poker yet." if record.whole else "No royal so far."]
    return "\n".join(lines + ["There are older hands to search. ROYALS again goes on."] * (not record.whole))


def _line(royal: Royal) -> str:
    pay = money(royal.drawn.pay, royal.practice)
    note = " (practice)" * royal.practice + " (the jackpot)" * bool(royal.drawn.jackpot)
    when = datetime.fromtimestamp(royal.at, UTC)
    return f"  {when:%Y-%m-%d %H:%M}  Hand {royal.hand_id}, {royal.dealt.game}: {pay}{note}"
