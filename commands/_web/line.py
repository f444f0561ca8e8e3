"""One socket's frames, as typed messages."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from msgspec import DecodeError, Struct, json

from commands._wording import heard_words
from door._memo import by_identity, latest
from door.errors import Code, Refusal
from door.messages.news import Heard
from door.net._socket import Socket
from door.protocol._events import chat_of
from door.protocol._messages import Bye, Chat, Reply
from door.protocol._requests import AnyRequest, Id
from door.protocol._tables import Message
from door.screen.marks import plain
from door.services.chat._held import Held, HeldLine

Cause = Literal["logoff", "replaced", "ejected", "idle", "restarting", "closed"]


class _Addressed(Struct):
    id: Id


_decode = json.Decoder(AnyRequest).decode
_encode = json.Encoder().encode
# For what a crowd may be sent, which must never change. A view is let go sooner, as most are one player's.
encode_event = by_identity(_encode)
encode_view = latest(_encode)
_UNREADABLE = (DecodeError, RecursionError, UnicodeError)


def chat_message(heard: Heard, at: float) -> Chat | None:
    return chat_of(heard, plain(text), at) if (text := heard_words(heard)) else None


@by_identity
def _chat(line: HeldLine) -> Chat | None:
    return chat_message(line.heard, line.at)


@lru_cache(maxsize=64)
def _chats(lines: tuple[HeldLine, ...]) -> tuple[list[Chat], list[bytes]]:
    messages = list(filter(None, map(_chat, lines)))
    return messages, [_encode(message) for message in messages]


class Line:
    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self.held: list[Message] | None = None  # while something else must go first
        self.unread: AnyRequest | None = None
        self.chat = Held(self._send_chat)  # what was said in a crowded room, which goes before anything later

    def send(self, message: Message, encode: Callable[[Message], bytes] = _encode) -> None:
        if self.chat.lines:
            self.chat.release()
        if self.held is None:
            self.socket.send(encode(message))
        else:
            self.held.append(message)

    def _send_chat(self, lines: tuple[HeldLine, ...]) -> None:
        messages, frames = _chats(lines)
        if self.held is None:
            for frame in frames:
                self.socket.send(frame)
        else:
            self.held += messages

    def refuse(self, request: Id | None, refusal: Refusal) -> None:
        self.chat.release()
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
        self.chat.release()
        self.socket.send(_encode(Bye(cause, text)))
        self.socket.close()


def _id_in(frame: str | bytes) -> Id | None:
    try:
        return json.decode(frame, type=_Addressed).id
    except _UNREADABLE:
        return None
