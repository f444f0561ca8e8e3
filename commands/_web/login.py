"""The requests that turn a socket into an account."""

import logging
from typing import NamedTuple

from door._bot_marks import holds_bot_token
from door.errors import Code, Refusal
from door.protocol._requests import Guest, Login, Signup
from door.services.accounts import require_local
from door.services.node import Node
from door.services.poker import read_code
from door.services.tables import Live
from door.store.records import Account
from door.text import clean

log = logging.getLogger(__name__)


class Proof(NamedTuple):
    account: Account
    token: str = ""  # if that is what they came by
    own_code: str = ""  # of a guest


async def prove(node: Node, request: Signup | Login | Guest, address: str) -> Proof:
    name = clean(request.name).strip()
    node.moderation.require_address(address)
    if isinstance(request, Guest):
        return await _guest(node, name, clean(request.code).strip(), address)
    password = clean(request.password)
    if isinstance(request, Signup):
        await node.shutdown.hours.require_open()
        await node.accounts.check_sign_up(name, address)  # before a hash is paid for
        created = await node.accounts.create(name, password, address)
        log.info("%s signed up from %s", created.name, address)
        return Proof(created)
    if request.token:
        if account := await node.tokens.redeem(request.token) or await node.bots.redeem(request.token):
            return Proof(account, request.token)
        if holds_bot_token(request.token):
            raise Refusal(
                "That bot token has ended, or is mistyped. /TOKEN NEW makes another.", code=Code.BAD_LOGIN
            )
        raise Refusal("That login has ended. Please log in again.", code=Code.BAD_LOGIN)
    if not (known := await node.accounts.find(name)):
        raise Refusal(f"Nobody here is called {name} yet.", code=Code.BAD_LOGIN)
    require_local(known.name)
    if account := await node.accounts.verify(name, password, address):
        return Proof(account)
    raise Refusal(f"Wrong password for {name}.", code=Code.BAD_LOGIN)


async def _guest(node: Node, name: str, typed: str, address: str) -> Proof:
    invitations = node.cardroom.invitations
    code = read_code(typed) or ""
    found = await invitations.look_up(code, address)
    if not isinstance(found, Live):
        return Proof(found, own_code=code)
    await node.shutdown.hours.require_open()
    account, own_code = await invitations.add_guest(found, name, address)
    return Proof(account, own_code=own_code)
