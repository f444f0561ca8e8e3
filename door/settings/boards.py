"""The bulletin boards and proxies that a sysop trusts."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Annotated

from msgspec import Meta, Struct, structs

from door.settings.scalars import shown
from door.settings.tags import TAG_RULE, is_tag


class Board(Struct, frozen=True, kw_only=True):
    id: str  # its tag; upper case once read
    addresses: tuple[str, ...] = ()  # from which it may name its callers over RLogin
    name_field: Annotated[int, Meta(ge=1, le=2)] | None = None
    secret: Annotated[str, Meta(max_length=200)] = ""  # sent in the other field
    sysop_level: Annotated[int, Meta(ge=1)] | None = None

    def __post_init__(self) -> None:
        if not is_tag(self.id):
            raise ValueError(f"id must be {TAG_RULE}")
        structs.force_setattr(self, "id", self.id.upper())
        check_addresses("addresses", self.addresses)
        if self.addresses and self.name_field is None:
            raise ValueError("name_field is missing; say which RLogin field has the caller's name, 1 or 2")
        if self.secret and not self.addresses:
            raise ValueError("addresses is missing; a secret alone doesn't make a board trusted")


def check_boards(boards: Iterable[Board]) -> None:
    seen = set()
    for board in boards:
        if board.id in seen:
            raise ValueError(f"boards[{board.id}]: id is used by two boards; give each its own")
        seen.add(board.id)


def check_addresses(key: str, addresses: Iterable[str]) -> None:
    for address in addresses:
        try:
            _network(address)
        except ValueError:
            raise ValueError(
                f"{key}: {shown(address)} is not an address such as 203.0.113.7 "
                "or a network such as 203.0.113.0/24"
            ) from None


def is_listed(address: str, listed: Iterable[str]) -> bool:
    try:
        return any(ip_address(address) in _network(each) for each in listed)
    except ValueError:
        return False


@lru_cache(maxsize=1024)
def _network(text: str) -> IPv4Network | IPv6Network:
    return ip_network(text.lower().removeprefix("::ffff:"), strict=False)
