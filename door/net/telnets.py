"""Telnet over TLS."""

import ssl

from door.net._tls import TlsWire
from door.net.switchboard import Switchboard
from door.net.telnet import TelnetWire


class TelnetsWire(TlsWire, TelnetWire):
    protocol = "tls"

    def __init__(self, switchboard: Switchboard, context: ssl.SSLContext) -> None:
        super().__init__(switchboard)
        self._use_tls(context)
