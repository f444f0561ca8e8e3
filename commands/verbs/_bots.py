"""A caller's bots, and the dealer's word on them."""

from functools import partial

from commands.request import Request
from commands.verb import Access, Form, Verb
from commands.verbs import account, dealing
from door._bot_marks import unmarked
from door.words import count


async def list_bots(request: Request) -> None:
    node = request.node
    bots = await node.store.bots.of(request.player.id)
    online = await node.store.presence.nodes_of([bot.player for bot in bots])
    for bot in bots:
        state = "online" if bot.player in online else "offline" if bot.has_token else "token revoked"
        request.say(f"{bot.name}: {state}, with {count(await node.accounts.chips(bot.player), 'chip')}.")
    if not bots:
        request.say("You have no bots. /TOKEN NEW and a name makes one.")


async def new_token(request: Request, name: str) -> None:
    bot, token = await request.node.bots.issue(request.player, name, request.caller.terminal.address)
    request.say(
        f"The token of {bot.name} is shown only this once, and ends any earlier one:\n{token}\n"
        f"It can play for practice now. Other tables need your chips: /TOKEN GIVE {unmarked(bot.name)} 200."
    )


async def revoke(request: Request, name: str) -> None:
    bot = await request.node.bots.revoke(request.player, name)
    request.say(f"The token of {bot.name} is revoked. /TOKEN NEW {unmarked(bot.name)} makes another.")


async def give(request: Request, name: str, chips: int) -> None:
    bot = await request.node.bots.give(request.player, name, chips)
    request.say(f"You give {count(chips, 'chip')} to {bot.name}.")


async def take(request: Request, name: str, chips: int | None) -> None:
    bot, chips = await request.node.bots.take(request.player, name, chips)
    request.say(f"You take {count(chips, 'chip')} from {bot.name}.")


VERBS = (
    Verb(
        "TOKEN",
        account.TOPIC,
        "Make, list or revoke the tokens that your own bots log in with",
        (
            Form("[LIST]", list_bots),
            Form("NEW <name>", new_token),
            Form("REVOKE <name>", revoke),
            Form("GIVE <name> <chips>", give),
            Form("TAKE <name> [<chips>]", take),
        ),
        aliases=("/TOKENS",),
        detail="NEW makes a bot, or replaces its token. GIVE and TAKE move chips to its wallet and back.",
        slash_only=True,
    ),
    Verb(
        "BOTS",
        dealing.TOPIC,
        "Let people's bots sit at this table, or send them away",
        (
            Form("ON", partial(dealing.configure, bots=True)),
            Form("OFF", partial(dealing.configure, bots=False)),
        ),
        access=Access.DEALER,
        detail="After OFF, a bot finishes its hand and leaves. /TOKEN makes a bot.",
        opens_sentences=True,
    ),
)
