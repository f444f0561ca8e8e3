"""A caller's password and SSH keys."""

from commands.login import ask_new_password
from commands.request import Request
from commands.verb import Form, Verb
from door.errors import Code, Refusal
from door.services.accounts import require_local
from door.store.ssh_keys import SshKey

TOPIC = "Account"


async def _become_member(request: Request) -> None:
    terminal, name = request.caller.terminal, request.player.name
    request.say("A password turns you into an account, with a wallet and the run of the room.")
    while True:
        try:
            await request.node.accounts.check_sign_up(name, terminal.address)
            break
        except Refusal as refusal:
            if refusal.code is not Code.INVALID:
                raise
            request.say(str(refusal))
        if not (name := (await terminal.read_line("Name, or Enter to stay a guest: ")).strip()):
            return
    await request.caller.session.become_member(name, await ask_new_password(terminal))
    terminal.personal_code = ""
    chips = await request.node.accounts.chips(request.player.id)
    request.say(f"Your account is open, with {chips:,} chips of play money. From now on, log in as {name}.")


async def change_password(request: Request) -> None:
    if request.caller.session.guest:
        await _become_member(request)
        return
    require_local(request.player.name)
    terminal = request.caller.terminal
    old = await terminal.read_line("Old password: ", secret=True)
    if not old:
        raise Refusal("Your password is unchanged.")
    # All three are asked before any is judged, or one that was typed ahead would go out as chat.
    new = await terminal.read_line("New password: ", secret=True)
    if new != await terminal.read_line("Repeat password: ", secret=True):
        raise Refusal("Those two didn't match. Nothing was changed.")
    await request.node.accounts.change_password(request.player.name, old, new, terminal.address)
    request.say("Your password is changed.")


def _described(key: SshKey) -> str:
    return f"{key.algorithm} {key.fingerprint} {key.comment}".rstrip()


async def list_keys(request: Request) -> None:
    require_local(request.player.name)
    keys = await request.node.keyring.of(request.player.id)
    for number, key in enumerate(keys, 1):
        request.say(f"{number}. {_described(key)}")
    if not keys:
        request.say("You have no SSH keys. /KEY ADD and the line from your .pub file adds one.")


async def add_key(request: Request, text: str) -> None:
    require_local(request.player.name)
    key = await request.node.keyring.add(request.player.id, text)
    request.say(f"Key added: {_described(key)}\nWith it, SSH lets you in without your password.")


async def remove_key(request: Request, which: str | None) -> None:
    require_local(request.player.name)
    key = await request.node.keyring.remove(request.player.id, which or "")
    request.say(f"Key removed: {_described(key)}")


VERBS = (
    Verb(
        "PASSWORD",
        TOPIC,
        "Change your password, or as a guest make an account",
        (Form("", change_password),),
        detail="Type it alone: it asks for the old and the new one at hidden prompts. Enter alone cancels.",
    ),
    Verb(
        "KEY",
        TOPIC,
        "List, add or remove the SSH keys that log you in",
        (
            Form("[LIST]", list_keys),
            Form("REMOVE [<text>]", remove_key),
            Form("[ADD] <text>", add_key),
        ),
        detail="ADD takes the line in a file such as ~/.ssh/id_ed25519.pub, and REMOVE a key's number.",
        slash_only=True,
    ),
)
