"""What the verbs see of a socket: a plain terminal, whose questions are `prompt` messages."""

from commands._web.line import Line
from door.errors import Refusal
from door.net.printer import PROMPT
from door.net.terminal import Rules, Terminal
from door.protocol._messages import Prompt, Reply, Text
from door.protocol._requests import Answer, Ping
from door.screen.marks import PLAIN
from door.text import clean

_YES_OR_NO = "[y/N] "


class _NoLink:
    def write(self, data: bytes) -> None: ...
    def hold_input(self, held: bool) -> None: ...
    def hide_input(self, hidden: bool) -> None: ...
    def close(self) -> None: ...

    def queued_bytes(self) -> int:
        return 0


class SocketTerminal(Terminal):
    def __init__(self, line: Line, rules: Rules) -> None:
        super().__init__(_NoLink(), rules, "web", line.socket.address)
        self._frames = line
        self.term = "web"
        self.write_line = self._write_line
        self.asked_secret = self.prompting = False

    def _write_line(self, text: str = "") -> None:
        self._frames.send(Text(text.translate(PLAIN)))

    @property
    def closed(self) -> bool:
        return self._frames.socket.closed

    async def read_line(self, prompt: str = PROMPT, *, secret: bool = False) -> str:
        frames = self._frames
        self.asked_secret |= secret
        question = prompt.removesuffix(_YES_OR_NO)
        frames.send(Prompt(question.strip(), secret, question != prompt))
        self.prompting = True
        while isinstance(request := await frames.receive(), Ping):
            frames.send(Reply(request.id, True, now=self._rules.clock.now()))
        self.prompting = False
        if not isinstance(request, Answer):
            frames.unread = request
            raise Refusal("That was left unanswered, so nothing was changed.")
        frames.send(Reply(request.id, True))
        return clean(request.text)
