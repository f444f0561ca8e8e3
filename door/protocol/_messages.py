"""What the server sends, and the schema of the whole protocol."""

from functools import cache
from typing import Literal

from msgspec import field, json

from door.protocol._answers import AnyAnswer, Lobby
from door.protocol._paigow import PaiGowView
from door.protocol._requests import AnyRequest, Id
from door.protocol._tables import Message, PokerView, TextView
from door.protocol._video import MachineView

PROTOCOL = 1


class Hello(Message, tag="hello"):
    protocol: int
    room: str
    now: float


class Reply(Message, tag="reply", omit_defaults=True):
    """`id` is null for a frame that had none that could be read."""

    id: Id | None
    ok: bool
    code: str = ""
    message: str = ""
    answer: AnyAnswer | None = None
    now: float | None = None  # for a ping


class Welcome(Message, tag="welcome"):
    """It is sent again when a guest makes an account, and after a change of password or of role."""

    name: str
    chips: int
    token: str  # empty for a bot, which keeps the one that it has
    guest: bool
    sysop: bool
    tables: list[int]  # whose views follow
    bot: bool = False
    personal_code: str = ""  # a guest's, unless they came by token: only its hash is stored


class Happened(Message, tag="event", omit_defaults=True):
    """As in `poker.bet`, `poker.fold`, `poker.won` or `tournament.finished`. `text` may be empty."""

    name: str
    text: str
    table: int | None = None
    tournament: int | None = None
    player: str = ""
    chips: int = 0
    cards: list[str] = field(default_factory=list)


class Chat(Message, tag="chat", omit_defaults=True):
    """`text` is the whole line. Where somebody spoke, `name` and `said` are its parts."""

    text: str
    at: float
    name: str = ""
    said: str = ""
    table: int | None = None
    mentioned: bool = False
    whisper: bool = False


class Text(Message, tag="text", omit_defaults=True):
    text: str
    table: int | None = None


class Main(Message, tag="main"):
    """The table that a command with no `table` goes to has changed."""

    table: int | None


class Gone(Message, tag="gone"):
    """The caller no longer follows this table."""

    table: int


class Prompt(Message, tag="prompt"):
    """A command needs an `answer` before it can go on."""

    text: str
    secret: bool
    yes_or_no: bool


class Bye(Message, tag="bye"):
    """The socket is about to close. Only after `restarting` should a client call again by itself."""

    cause: Literal["logoff", "replaced", "ejected", "idle", "restarting", "closed"]
    text: str


AnyMessage = Hello | Reply | Welcome | Happened | Chat | Text | Main | Gone | Prompt | Bye | Lobby


@cache
def schema() -> bytes:
    (request, message, *views), definitions = json.schema_components(
        [AnyRequest, AnyMessage, PokerView, MachineView, PaiGowView, TextView], ref_template="#/$defs/{name}"
    )
    return json.encode(
        {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"pokerdoor protocol {PROTOCOL}",
            "anyOf": [{"$ref": "#/$defs/FromClient"}, {"$ref": "#/$defs/FromServer"}],
            "$defs": {"FromClient": request, "FromServer": {"anyOf": [message, *views]}, **definitions},
        }
    )
