"""The PROXY protocol's header, versions 1 and 2: whom a proxy is calling for."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple

_V1 = b"PROXY "
_V1_MOST_BYTES = 107
_V1_LINE = re.compile(rb"PROXY TCP([46]) ([0-9a-fA-F:.]+) ([0-9a-fA-F:.]+) ([0-9]{1,5}) ([0-9]{1,5})")
_V2 = b"\r\n\r\n\0\r\nQUIT\n"
_V2_FIXED_BYTES = 16
_V2_MOST_BYTES = 4096
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
_V2_TCP4, _V2_TCP6 = 0x11, 0x21
_V2_NO_ADDRESS = (0x00, 0x31)  # unspecified, and a Unix socket


class Header(NamedTuple):
    address: str | None  # None for the proxy's own health check, or a caller without one
    size: int


def read_header(data: bytes) -> Header | None:
    """None until all of it has come. Raises ValueError as soon as it can't be one."""
    if data.startswith(_V1):
        return _version_1(data)
    if data.startswith(_V2):
        return _version_2(data)
    if _V1.startswith(data) or _V2.startswith(data):
        return None
    raise ValueError("it sent no PROXY header")


def _version_1(data: bytes) -> Header | None:
    line, ended, _ = data[:_V1_MOST_BYTES].partition(b"\n")
    if not ended and len(data) < _V1_MOST_BYTES:
        return None
    if ended and line.endswith(b"\r"):
        if line.split()[1:2] == [b"UNKNOWN"]:
            return Header(None, len(line) + 1)
        if (found := _V1_LINE.fullmatch(line[:-1])) and max(int(found[4]), int(found[5])) <= 65535:
            kind = IPv4Address if found[1] == b"4" else IPv6Address
            with suppress(ValueError):
                kind(found[3].decode())
                return Header(_written(kind(found[2].decode())), len(line) + 1)
    raise ValueError("its PROXY header is malformed")


def _version_2(data: bytes) -> Header | None:
    if len(data) < _V2_FIXED_BYTES:
        return None
    command, family = data[12], data[13]
    size = _V2_FIXED_BYTES + int.from_bytes(data[14:16], "big")
    if command in (_V2_LOCAL, _V2_PROXY) and size <= _V2_MOST_BYTES:
        if len(data) < size:
            return None
        body = data[_V2_FIXED_BYTES:size]
        if command == _V2_LOCAL or family in _V2_NO_ADDRESS:
            return Header(None, size)
        if family == _V2_TCP4 and len(body) >= 12:
            return Header(_written(IPv4Address(body[:4])), size)
        if family == _V2_TCP6 and len(body) >= 36:
            return Header(_written(IPv6Address(body[:16])), size)
    raise ValueError("its PROXY header is malformed")


def _written(address: IPv4Address | IPv6Address) -> str:
    return str(getattr(address, "ipv4_mapped", None) or address)
