"""Reads libpq's connection options, of which asyncpg would send many to the server as settings."""

import configparser
import os
import socket
import ssl
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from asyncpg.compat import get_pg_home_directory  # type: ignore[import-untyped]

Options = dict[str, str]

VARIABLES = {
    "application_name": "PGAPPNAME",
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "gssencmode": "PGGSSENCMODE",
    "min_protocol_version": "PGMINPROTOCOLVERSION",
    "require_auth": "PGREQUIREAUTH",
    "requirepeer": "PGREQUIREPEER",
    "requiressl": "PGREQUIRESSL",
    "sslcert": "PGSSLCERT",
    "sslcertmode": "PGSSLCERTMODE",
    "sslcrl": "PGSSLCRL",
    "sslcrldir": "PGSSLCRLDIR",
    "sslkey": "PGSSLKEY",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
    "sslsni": "PGSSLSNI",
}
# What asyncpg can't do, each with the values that don't ask for it.
UNSUPPORTED = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "min_protocol_version": ("3.0",),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
    "sslsni": ("1",),
}
# No safety rests on these.
IGNORED = (
    *("client_encoding", "gssdelegation", "load_balance_hosts"),
    *("max_protocol_version", "sslcompression", "sslkeylogfile"),
)
SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
TLS_FILES = {
    "sslrootcert": "root certificate",
    "sslcert": "client certificate",
    "sslkey": "client key",
    "sslcrl": "revocation list",
}
TCP_OPTIONS = {
    "keepalives_idle": "TCP_KEEPIDLE" if hasattr(socket, "TCP_KEEPIDLE") else "TCP_KEEPALIVE",
    "keepalives_interval": "TCP_KEEPINTVL",
    "keepalives_count": "TCP_KEEPCNT",
    "tcp_user_timeout": "TCP_USER_TIMEOUT",
}


class BadOption(Exception):
    """The message names the option, and holds no password."""


class Address(NamedTuple):
    dsn: str  # for asyncpg
    connect_s: int  # 0 if none is given
    keepalives: bool
    tcp_options: dict[str, int]

    def tune(self, line: Any) -> None:
        """Like libpq, this passes over what the system has no socket option for."""
        if line.family not in (socket.AF_INET, socket.AF_INET6):
            return
        line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, int(self.keepalives))
        for name, value in self.tcp_options.items():
            if value and hasattr(socket, TCP_OPTIONS[name]):
                try:
                    line.setsockopt(socket.IPPROTO_TCP, getattr(socket, TCP_OPTIONS[name]), value)
                except (OSError, OverflowError, TypeError):
                    raise BadOption(f"this system doesn't allow {name}={value}") from None


def read_address(url: str) -> Address:
    parts = urlsplit(url)
    given = dict(parse_qsl(parts.query, strict_parsing=True))
    if given.get("ssl") == "true":  # JDBC's spelling, which libpq takes too
        given["requiressl"] = "1"
        del given["ssl"]
    options = {name: os.environ[variable] for name, variable in VARIABLES.items() if os.environ.get(variable)}
    options |= _service(given.pop("service", "")) | given
    for name, harmless in UNSUPPORTED.items():
        if name in options and options.pop(name) not in harmless:
            choice = f"Set it to {' or '.join(harmless)}" if harmless else "Leave it out"
            raise BadOption(
                f"pokerdoor can't give what {name} (or {VARIABLES[name]}) asks for. "
                f"{choice}, and use sslmode=verify-full to prove who the server is"
            )
    for name in IGNORED:
        options.pop(name, None)
    if "hostaddr" in options:
        if parts.hostname or "host" in options:
            raise BadOption("pokerdoor can't take both a host and a hostaddr. Give one")
        options["host"] = options.pop("hostaddr")
    options.setdefault("application_name", options.pop("fallback_application_name", "pokerdoor"))
    _settle_tls(options)
    connect_s = _number(options, "connect_timeout", 0)
    keepalives = _number(options, "keepalives", 1) > 0
    tcp_options = {name: _number(options, name, 0) for name in TCP_OPTIONS}
    server = parts.netloc
    if "port" in options and parts.hostname and "," not in server and parts.port is None:
        server += f":{_number(options, 'port', 0)}"  # asyncpg would give that host the default port.
    dsn = f"{parts.scheme}://{server}{parts.path}?{urlencode(options)}"
    return Address(dsn, connect_s, keepalives, tcp_options)


def _service(name: str) -> Options:
    """asyncpg reads this file too, but drops the options that it doesn't know."""
    if not name:
        return {}
    path = os.environ.get("PGSERVICEFILE") or Path(get_pg_home_directory() or "", ".pg_service.conf")
    services = configparser.ConfigParser(interpolation=None)
    try:
        services.read(path, encoding="utf-8-sig")
        return {option: value for option, value in services.items(name) if value}
    except configparser.Error:
        raise BadOption(f"the service {name} can't be read from {path}") from None


def _settle_tls(options: Options) -> None:
    if options.get("sslmode", "prefer") not in SSL_MODES:
        raise BadOption(f"sslmode must be one of {', '.join(SSL_MODES)}")
    if options.pop("requiressl", "0") != "0" and not options.get("sslmode", "").startswith("verify"):
        options["sslmode"] = "require"
    if options.get("sslrootcert") == "system":
        # Anyone can get a certificate from a public authority, so only the name proves anything.
        if options.setdefault("sslmode", "verify-full") != "verify-full":
            raise BadOption("sslrootcert=system needs sslmode=verify-full")
        if not (bundle := ssl.get_default_verify_paths().cafile):
            raise BadOption("this system has no file of root certificates. Give sslrootcert=FILE")
        options["sslrootcert"] = bundle
    # Python's error for one of these doesn't say which file it means.
    for name, kind in TLS_FILES.items():
        if name in options and _is_read(name, options.get("sslmode", "prefer")):
            try:
                Path(options[name]).open("rb").close()
            except OSError as error:
                cause = (error.strerror or "").lower()
                raise BadOption(f"the {kind} {options[name]} ({name}) can't be read: {cause}") from None


def _is_read(file_option: str, sslmode: str) -> bool:
    weakest = "allow" if file_option in ("sslcert", "sslkey") else "require"
    return SSL_MODES.index(sslmode) >= SSL_MODES.index(weakest)


def _number(options: Options, name: str, default: int) -> int:
    try:
        return max(0, int(options.pop(name, default)))
    except ValueError:
        raise BadOption(f"{name} must be a whole number") from None
