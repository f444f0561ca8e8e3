"""One socket's frames, as typed messages."""

from collections.abc import Callable
from typing import Literal

from msgspec import DecodeError, Struct, json

from door._memo import by_identity, latest
from door.errors import Code, Refusal
from door.net._socket import Socket
from door.protocol._messages import Bye, Reply
from door.protocol._requests import AnyRequest, Id
from door.protocol._tables import Message

Cause = Literal["logoff", "replaced", "ejected", "idle", "restarting", "closed"]


class _Addressed(Struct):
    id: Id


_decode = json.Decoder(AnyRequest).decode
_encode = json.Encoder().encode
# For what a crowd may be sent, which must never change. A view is let go sooner, as most are one player's.
encode_event = by_identity(_encode)
encode_view = latest(_encode)
_UNREADABLE = (DecodeError, RecursionError, UnicodeError)


class Line:
    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self.held: list[Message] | None = None  # while something else must go first
        self.unread: AnyRequest | None = None

    def send(self, message: Message, encode: Callable[[Message], bytes] = _encode) -> None:
        if self.held is None:
            self.socket.send(encode(message))
        else:
            self.held.append(message)

    def refuse(self, request: Id | None, refusal: Refusal) -> None:
        self.socket.send(_encode(Reply(request, False, refusal.code, str(refusal))))

    async def receive(self) -> AnyRequest:
        """A frame that isn't a request is refused here. Raises Hangup."""
        request, self.unread = self.unread, None
        while request is None:
            frame = await self.socket.receive()
            if self.socket.flooding:
                self.refuse(_id_in(frame), Refusal("Too fast: wait for each reply.", code=Code.RATE_LIMITED))
                continue
            try:
                request = _decode(frame)
            except _UNREADABLE as error:
                self.refuse(
                    _id_in(frame), Refusal(f"That isn't a request: {str(error)[:200]}", code=Code.BAD_MESSAGE)
                )
        return request

    def hang_up(self, cause: Cause, text: str) -> None:
        self.socket.send(_encode(Bye(cause, text)))
        self.socket.close()


def _id_in(frame: str | bytes) -> Id | None:
    try:
        return json.decode(frame, type=_Addressed).id
    except _UNREADABLE:
        return None
