"""What a board adds to a visit: a time limit, and a game or table to go straight to."""

from commands.caller import Caller
from commands.dispatch import dispatch
from commands.spelling import quoted
from door.clock import Timer
from door.games.poker.game import Poker
from door.games.video.gam import find_game
from door.screen.marks import Style, styled
from door.words import count

WARNING_MINUTES = (5, 2, 1)


def keep_time(caller: Caller, ends_at: float) -> list[Timer]:
    """The timers are to be cancelled when the visit ends."""
    clock = caller.node.clock

    def warn(minutes: int) -> Timer:
        text = styled(Style.WARNING, f"Your time on the board ends in {count(minutes, 'minute')}.")
        return clock.call_at(ends_at - minutes * 60, lambda: caller.tell(text, ring=True))

    left = (ends_at - clock.now()) / 60
    caller.say(f"You have {count(max(1, round(left)), 'minute')} left. LOGOFF goes back to the board.")
    farewell = "Your time on the board is up. Your chips are saved. Goodbye."
    return [
        *(warn(minutes) for minutes in WARNING_MINUTES if minutes < left),
        clock.call_at(ends_at, lambda: caller.hang_up(farewell)),
    ]


async def go_to(caller: Caller, code: str) -> None:
    node, code = caller.node, code.lower()
    if code.isdecimal() or code in node.casino.numbers():
        line = f"/join {code}"
    elif code == "poker" or code in node.cardroom.variants:
        line = await _back_to_poker(caller, code) or f"/start {'' if code == 'poker' else code}"
    elif code == "video":
        line = "/video"
    elif game := find_game(node.arcade.games, code) or find_game(node.arcade.games, code.replace("_", " ")):
        line = f"/video {game}"
    else:
        caller.say(f"There is no game or table {quoted(code)}. GAMES and SCAN list them.")
        return
    await dispatch(caller, line)


async def _back_to_poker(caller: Caller, code: str) -> str | None:
    """Calling again mustn't open another table each time."""
    rules = caller.node.cardroom.variants.get(code)
    for table in await caller.node.tables.of_caller(caller.player.id):
        if table.row.kind == Poker.kind and (
            rules is None or table.view(caller.player.id).rules.title == rules.title
        ):
            return f"/main {table.row.number}"
    return None
