"""The settings of the metrics listener."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

_AT_START = Meta(extra={"restart": True})


class Metrics(Struct, frozen=True, kw_only=True):
    # Not `host` and `port`: CONFIG takes a key without its section, and `host` is the server's.
    listen_port: Annotated[
        Annotated[int, Meta(ge=0, le=65_535)] | Literal["off"],
        Meta(description="Port for Prometheus to read /metrics at"),
        _AT_START,
    ] = "off"
    listen_host: Annotated[
        str,
        Meta(min_length=1, max_length=255, description="Address for the metrics, which have no password"),
        _AT_START,
    ] = "127.0.0.1"
