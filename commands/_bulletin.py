"""The leaders and the news as a bulletin: a file that a board shows as it is."""

import textwrap
import time
from collections.abc import Sequence
from itertools import zip_longest

from door.messages._headlines import Headline
from door.net.charsets import columns_of, encode, transliterate
from door.screen._season_lines import headline_text

WIDTH = 79  # A board's terminal may wrap at the 80th column.
_HALF = 37
_RESET = "\x1b[0m"
# Bold for bright, as ANSI.SYS has no other way.
_TITLE, _RULE, _HEADING, _FIRST, _QUIET = "1;37;42", "32", "1;36", "1;33", "36"

Ranking = Sequence[tuple[str, int]]


def bulletin(
    board: str | None, month: Ranking, all_time: Ranking, news: Sequence[Headline], now: float, *, ansi: bool
) -> bytes:
    """In CP437 with colours, or else in plain ASCII. Lines end in CR LF."""
    charset = "cp437" if ansi else "ascii"

    def paint(colour: str, text: str) -> str:
        return f"\x1b[{colour}m{text}{_RESET}" if ansi and colour else text

    def column(heading: str, ranking: Ranking) -> list[str]:
        cells = [paint(_HEADING, heading.ljust(_HALF))]
        for place, (name, net) in enumerate(ranking, 1):
            start, end = f"{place:>2}. ", f" {net:+,}"
            room = _HALF - len(start) - len(end)
            name = transliterate(name, charset)[:room]
            cells.append(paint(_FIRST * (place == 1), start + name + " " * (room - columns_of(name)) + end))
        return cells if ranking else [*cells, "Nobody yet.".ljust(_HALF)]

    utc = time.gmtime(now)
    title = f" POKERDOOR: {f'the leaders on {board}' if board else 'the leaders'}"
    rule = paint(_RULE, "─" * WIDTH)
    columns = column(time.strftime("%B %Y", utc), month), column("All time", all_time)
    lines = [
        paint(_TITLE, title + time.strftime("%Y-%m-%d %H:%M UTC ", utc).rjust(WIDTH - len(title))),
        rule,
        *(f" {left}   {right}" for left, right in zip_longest(*columns, fillvalue=" " * _HALF)),
        rule,
        f" {paint(_HEADING, 'News')}",
    ]
    for headline in news:
        day = time.strftime("%b %d", time.gmtime(headline.at))
        first, *rest = textwrap.wrap(transliterate(headline_text(headline), charset), WIDTH - len(day) - 3)
        lines += [f" {paint(_QUIET, day)}  {first}", *(" " * (len(day) + 3) + more for more in rest)]
    if not news:
        lines.append(" Nothing yet.")
    return encode(_RESET * ansi + "".join(f"{line.rstrip()}\r\n" for line in lines), charset)
