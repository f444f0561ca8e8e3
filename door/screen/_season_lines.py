"""The leaders and the news, as lines of text."""

from collections.abc import Sequence

from door.messages._headlines import BigPot, Champion, Headline, Royal
from door.screen._hand_names import with_article
from door.screen.marks import Style, styled
from door.words import count, duration


def headline_text(headline: Headline) -> str:
    name, chips = headline.player.name, f"{headline.chips:,}"
    match headline:
        case BigPot(game=game, hand=hand):
            return f"{name} won {chips} at {game}{f' with {with_article(hand)}' if hand else ''}."
        case Royal(game=game):
            return f"{name} hit a royal flush at {game}{f', for {chips}' if headline.chips else ''}."
        case Champion(tournament=tournament, entrants=entrants):
            return f"{name} won {tournament} ({count(entrants, 'player')}), for {chips}."


def news_lines(heading: str, headlines: Sequence[Headline], now: float) -> str:
    lines = [
        f"  {styled(Style.QUIET, f'{duration(now - each.at):>3} ago')}  {headline_text(each)}"
        for each in headlines
    ]
    return "\n".join([styled(Style.HEADING, heading), *lines])


def leader_lines(heading: str, leaders: Sequence[tuple[str, int]]) -> str:
    if not leaders:
        return f"{styled(Style.HEADING, heading)} nobody yet."
    width, digits = max(len(name) for name, _ in leaders), len(str(len(leaders)))
    rows = [f"  {place:>{digits}}. {name:<{width}} {net:>+8}" for place, (name, net) in enumerate(leaders, 1)]
    return "\n".join([styled(Style.HEADING, heading), *rows])
