"""Every setting: its default, its range and its description stand here and nowhere else."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from door.settings._backups import Backups
from door.settings._metrics import Metrics
from door.settings._practice import Practice
from door.settings._schedule import ScheduledTournament, check_schedule, check_zone
from door.settings.boards import Board, check_addresses, check_boards
from door.settings.casino import DEFAULT_TABLES, CasinoTable, check_ids
from door.settings.scalars import MOST_CHIPS as MOST_CHIPS

AT_START = Meta(extra={"restart": True})  # read only as a node starts
_OptionalPort = Annotated[int, Meta(ge=0, le=65_535)] | Literal["off"]
_PAGE_ADDRESS = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:.]+\])(:[0-9]{1,5})?(/[\w.~%+/-]*)?")


class Server(Struct, frozen=True, kw_only=True):
    name: Annotated[
        str, Meta(min_length=1, max_length=40, description="The name that callers are greeted with")
    ] = "pokerdoor"
    host: Annotated[
        str,
        Meta(min_length=1, max_length=255, description="Address to listen on; 0.0.0.0 lets friends in"),
        AT_START,
    ] = "127.0.0.1"
    telnet_port: Annotated[_OptionalPort, Meta(description="Telnet port; 0 picks a free one"), AT_START] = (
        2323
    )
    ssh_port: Annotated[_OptionalPort, Meta(description="SSH port; 0 picks a free one"), AT_START] = 2222
    rlogin_port: Annotated[_OptionalPort, Meta(description="RLogin port"), AT_START] = "off"
    telnets_port: Annotated[_OptionalPort, Meta(description="Port for telnet over TLS"), AT_START] = "off"
    web_port: Annotated[_OptionalPort, Meta(description="Port for the page and its WebSocket"), AT_START] = (
        "off"
    )
    telnet_host: Annotated[
        str, Meta(max_length=255, description="Address for telnet; empty for host"), AT_START
    ] = ""
    ssh_host: Annotated[
        str, Meta(max_length=255, description="Address for SSH; empty for host"), AT_START
    ] = ""
    rlogin_host: Annotated[
        str, Meta(max_length=255, description="Address for RLogin; empty for host"), AT_START
    ] = ""
    telnets_host: Annotated[
        str, Meta(max_length=255, description="Address for telnet over TLS; empty for host"), AT_START
    ] = ""
    web_host: Annotated[
        str, Meta(max_length=255, description="Address for the page; empty for host"), AT_START
    ] = ""
    https: Annotated[bool, Meta(description="Serve the page over TLS"), AT_START] = False
    public_url: Annotated[
        str,
        Meta(max_length=200, description="The page's address for invite links, as in https://example.org/"),
    ] = ""
    tls_cert: Annotated[
        str, Meta(max_length=1000, description="TLS certificate file; empty for a self-signed one"), AT_START
    ] = ""
    tls_key: Annotated[
        str, Meta(max_length=1000, description="TLS key file; empty if it is in the certificate's"), AT_START
    ] = ""

    def __post_init__(self) -> None:
        if self.public_url and not _PAGE_ADDRESS.fullmatch(self.public_url):
            raise ValueError(
                "public_url must be a whole address, as in https://example.org/poker/, with no ? or #"
            )


class Limits(Struct, frozen=True, kw_only=True):
    line_bytes: Annotated[int, Meta(ge=80, le=65_536, description="Longest line that a caller types")] = 1024
    input_burst: Annotated[
        int, Meta(ge=1, le=1_000_000, description="Lines taken at once before input is slowed")
    ] = 40
    input_per_second: Annotated[
        int, Meta(ge=1, le=1_000_000, description="Lines taken each second after a burst")
    ] = 10
    chat_burst: Annotated[
        int, Meta(ge=1, le=1_000_000, description="Chat lines taken at once before chat is slowed")
    ] = 8
    chat_per_second: Annotated[
        int, Meta(ge=1, le=1_000_000, description="Chat lines taken each second after a burst")
    ] = 1
    work_burst_ms: Annotated[
        int, Meta(ge=100, le=10**9, description="Server time that one caller may use before they are slowed")
    ] = 3000
    work_ms_per_second: Annotated[
        int, Meta(ge=10, le=1_000_000, description="Server time that they may use each second after a burst")
    ] = 50
    output_bytes: Annotated[
        int, Meta(ge=1024, le=2**30, description="Unread output that gets a caller hung up")
    ] = 256 * 1024
    handshake_seconds: Annotated[
        int, Meta(ge=1, le=600, description="Time for a PROXY, TLS, RLogin, SSH or HTTP opening")
    ] = 5
    login_seconds: Annotated[int, Meta(ge=1, le=3600, description="Time to log in")] = 120
    idle_minutes: Annotated[
        int, Meta(ge=1, le=525_600, description="Time without input that gets a caller hung up")
    ] = 60
    password_tries: Annotated[int, Meta(ge=1, le=100, description="Wrong passwords on one connection")] = 3
    connections: Annotated[int, Meta(ge=1, le=1_000_000, description="Connections to one node")] = 2500
    connections_per_address: Annotated[
        int, Meta(ge=1, le=1_000_000, description="Connections from one address; loopback is exempt")
    ] = 10
    signups_per_address: Annotated[
        int, Meta(ge=0, le=1_000_000, description="New accounts a day from one address; loopback is exempt")
    ] = 5
    bots_per_owner: Annotated[int, Meta(ge=0, le=1000, description="Bots that one caller may make")] = 3
    tables: Annotated[int, Meta(ge=1, le=100_000, description="Tables open at once")] = 1000
    seats_per_caller: Annotated[int, Meta(ge=1, le=1000, description="Seats that one caller may hold")] = 4
    amount: Annotated[
        int, Meta(ge=1, le=MOST_CHIPS, description="Most chips in any one bet, buy-in or stake")
    ] = MOST_CHIPS


class Chips(Struct, frozen=True, kw_only=True):
    starting: Annotated[int, Meta(ge=0, le=MOST_CHIPS, description="Chips in a new account")] = 1000
    top_up: Annotated[
        int, Meta(ge=0, le=MOST_CHIPS, description="A caller with less is topped up to this, once a day")
    ] = 200


class Ai(Struct, frozen=True, kw_only=True):
    pace_seconds: Annotated[float, Meta(ge=0, le=60, description="Longest pause before an AI seat moves")] = (
        1.5
    )
    talk: Annotated[bool, Meta(description="AI seats make a remark after some hands")] = True
    daily_cap: Annotated[
        int, Meta(ge=0, le=MOST_CHIPS, description="Most that one caller can win from AI seats in a day")
    ] = 2000


class Poker(Struct, frozen=True, kw_only=True):
    delay_seconds: Annotated[int, Meta(ge=0, le=3600, description="A new table's DELAY between hands")] = 10
    wait_seconds: Annotated[int, Meta(ge=3, le=3600, description="A new table's WAIT for a move")] = 60
    seat_kept_seconds: Annotated[
        int, Meta(ge=0, le=86_400, description="How long a caller whose line drops keeps a seat")
    ] = 300
    leaders_daily_cap: Annotated[
        int, Meta(ge=0, le=MOST_CHIPS, description="Most from one opponent in a day that the leaders count")
    ] = 500


class Private(Struct, frozen=True, kw_only=True):
    idle_days: Annotated[int, Meta(ge=1, le=3650, description="How long an unused private table is kept")] = (
        30
    )
    seat_kept_seconds: Annotated[
        int, Meta(ge=0, le=86_400, description="How long a player whose line drops keeps a seat at one")
    ] = 3600
    tables_per_host: Annotated[
        int, Meta(ge=0, le=1000, description="Private tables that one caller may host")
    ] = 5
    guests_per_address: Annotated[
        int, Meta(ge=0, le=1_000_000, description="New guests a day from one address; loopback is exempt")
    ] = 40


class Tournaments(Struct, frozen=True, kw_only=True):
    zone: Annotated[
        str, Meta(max_length=64, description="Time zone of BEGIN AT and of the schedule, as in Europe/London")
    ] = "UTC"

    def __post_init__(self) -> None:
        check_zone(self.zone)


class Video(Struct, frozen=True, kw_only=True):
    unit_chips: Annotated[
        int, Meta(ge=1, le=MOST_CHIPS // 5, description="Chips in one unit of a video poker bet")
    ] = 1
    jackpot_percent: Annotated[
        float,
        Meta(ge=0, le=1, description="Share of each bet that grows the progressive jackpot; 0 for none"),
    ] = 0.0
    jackpot_games: Annotated[
        str, Meta(max_length=1000, description="Games linked to the jackpot, between commas; empty for all")
    ] = ""
    practice_only_over_100: Annotated[
        bool, Meta(description="Keep the games that return over 100% for practice")
    ] = False


class Audit(Struct, frozen=True, kw_only=True):
    deadline_seconds: Annotated[
        float, Meta(ge=0, le=600, description="How long a finished hand waits for a silent node's checksum")
    ] = 2.0


class Settings(Struct, frozen=True, kw_only=True):
    server: Server = Server()
    limits: Limits = Limits()
    chips: Chips = Chips()
    ai: Ai = Ai()
    poker: Poker = Poker()
    private: Private = Private()
    tournaments: Tournaments = Tournaments()
    video: Video = Video()
    practice: Practice = Practice()
    audit: Audit = Audit()
    backups: Backups = Backups()
    metrics: Metrics = Metrics()
    casino_tables: Annotated[
        tuple[CasinoTable, ...], Meta(max_length=99, description="The house's pai gow tables; [] for none")
    ] = DEFAULT_TABLES
    scheduled_tournaments: Annotated[
        tuple[ScheduledTournament, ...], Meta(max_length=99, description="Daily and weekly tournaments")
    ] = ()
    boards: Annotated[
        tuple[Board, ...], Meta(max_length=1000, description="Bulletin boards trusted to name their callers")
    ] = ()
    proxies: Annotated[
        tuple[str, ...], Meta(max_length=1000, description="Addresses whose calls start with a PROXY header")
    ] = ()
    web_proxies: Annotated[
        tuple[str, ...], Meta(max_length=1000, description="Addresses whose X-Forwarded-For is believed")
    ] = ()

    def __post_init__(self) -> None:
        check_ids(self.casino_tables)
        check_schedule(self.scheduled_tournaments)
        check_boards(self.boards)
        check_addresses("proxies", self.proxies)
        check_addresses("web_proxies", self.web_proxies)
