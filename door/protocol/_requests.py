"""What a client may send."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Id = Annotated[int, Meta(ge=-(2**53), le=2**53)] | Annotated[str, Meta(max_length=100)]
Number = Annotated[int, Meta(ge=0, le=2**53)]


class Request(Struct, kw_only=True, tag_field="type"):
    """Each gets exactly one `reply`, with the same `id`."""

    id: Id


class Signup(Request, tag="signup"):
    name: str
    password: str


class Login(Request, tag="login"):
    """By name and password, or by the `token` of an earlier `welcome`."""

    name: str = ""
    password: str = ""
    token: str = ""


class Guest(Request, tag="guest"):
    """An invite code with a nickname, or a guest's personal code alone."""

    code: str
    name: str = ""


class Command(Request, tag="command"):
    """A line of the terminal's grammar. With `turn`, it is refused if that table's turn has changed."""

    line: str
    table: Number | None = None
    turn: Number | None = None


class Say(Request, tag="say"):
    text: str
    table: Number | None = None


class Answer(Request, tag="answer"):
    """To a `prompt`. Any other request cancels the command that prompted."""

    text: str


class Ask(Request, tag="ask"):
    """For a typed message, which comes as the reply's `answer`.

    `number` is a table for `ledger`, `invite` and `trainer`, a tournament for `standings`,
    `tournament_ledger` and `tournament_invite`, and a hand for `replay` and `review`. After `lobby`,
    changes are sent until `lobby_off`.
    """

    what: Literal[
        "lobby",
        "lobby_off",
        "games",
        "figures",
        "invite",
        "ledger",
        "tournaments",
        "standings",
        "tournament_invite",
        "tournament_ledger",
        "history",
        "replay",
        "review",
        "phh",
        "tracker",
        "sysop",
        "lessons",
        "decor",
        "casino",
        "video_hands",
        "video_log",
        "trainer",
    ]
    number: Number | None = None


class Ping(Request, tag="ping"):
    """Proves the line, as a browser can't see a socket's own pings. It doesn't count as activity."""


AnyRequest = Signup | Login | Guest | Command | Say | Answer | Ask | Ping
