"""Telnet, and raw TCP clients on the same port.

telnetlib3 parses and negotiates. Its server and reader are left out: they close a half-closed socket,
lose a script that ends during negotiation, and buffer without bound.

The only thing sent unasked is DO TTYPE, so netcat sees three stray bytes, which are then wiped.
Prompts are marked only for a client that has named itself, or asked for the marks.
"""

import asyncio
import logging
import struct
from collections import deque

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import (
    BINARY,
    CMD_EOR,
    DO,
    DONT,
    EC,
    ECHO,
    EL,
    EOR,
    GA,
    IAC,
    IP,
    NAWS,
    SB,
    SGA,
    TM,
    TTYPE,
    WILL,
    WONT,
)

from door.net.charsets import encode
from door.net.switchboard import Switchboard
from door.net.terminal import Terminal
from door.net.text_wire import TextWire
from door.text import ESCAPE_SEQUENCE

# These measure the network, so they run on the event loop's time and not on the host's clock.
FIRST_ANSWER_WAIT_S = 0.25
NEGOTIATION_WAIT_S = 1.5

_SUBNEGOTIATION_BYTES = 1024
_WIPE_ROW = b"\r      \r"
# A client that answers every answer could otherwise turn an option on and off for ever.
_MOST_ACKNOWLEDGEMENTS = 32
_AS_KEYS = {IP: b"\x03", EC: b"\x08", EL: b"\x05\x15"}  # Ctrl-C; Backspace; Ctrl-E and Ctrl-U
# These edit a line of their own, and take WILL ECHO to mean that a password is being typed.
_MUD_CLIENTS = ("mudlet", "mushclient", "tintin", "zmud", "cmud", "blowtorch", "beip", "potato", "tinyfugue")

# telnetlib3 logs a warning for each malformed command, which would let a caller fill the log.
_SILENT = logging.Logger("telnet negotiation", logging.CRITICAL)


class _Options(TelnetWriter):
    """Refuses every option but the few that we use; compression above all."""

    slc_simulated = False
    echo_offered = False
    _echo_answers_due = 0  # They can cross our next request, and must not be taken for the client's own.
    _acknowledgements = 0

    def switch_echo(self, on: bool) -> None:
        changes = on or self._echo_answers_due or self.local_option.enabled(ECHO)
        self.echo_offered = on
        self.pending_option[WILL + ECHO] = False
        if changes and self.iac(WILL if on else WONT, ECHO):
            self._echo_answers_due += 1

    def handle_do(self, opt: bytes) -> bool:
        if self._take_echo_answer(opt):
            return self.echo_offered
        if opt in (SGA, BINARY, EOR) or (opt == ECHO and self.echo_offered):
            return super().handle_do(opt)
        # A client in line mode discards our output after Ctrl-C until its timing mark is answered.
        self.send_iac(IAC + (WILL if opt == TM else WONT) + opt)
        return False

    def handle_will(self, opt: bytes) -> None:
        if opt in (SGA, BINARY, NAWS, TTYPE):
            super().handle_will(opt)
        else:
            self.send_iac(IAC + DONT + opt)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        if buf[0] in (TTYPE, NAWS):
            super().handle_subnegotiation(buf)

    # Only a change is acknowledged (RFC 854): a refusal, or a repeat, gets no answer.

    def handle_dont(self, opt: bytes) -> None:
        if not self._take_echo_answer(opt) and self.local_option.enabled(opt):
            self._acknowledge(WONT, opt)

    def handle_wont(self, opt: bytes) -> None:
        if self.remote_option.enabled(opt):
            self._acknowledge(DONT, opt)
        super().handle_wont(opt)

    def _acknowledge(self, verb: bytes, opt: bytes) -> None:
        if self._acknowledgements < _MOST_ACKNOWLEDGEMENTS:
            self._acknowledgements += 1
            self.iac(verb, opt)

    def _take_echo_answer(self, opt: bytes) -> bool:
        due = opt == ECHO and self._echo_answers_due > 0
        self._echo_answers_due -= due
        return due


class _Terminal(Terminal):
    def ends_in_prompt(self, output: bytes) -> bool:
        prompt = self._prompt if self.ansi else ESCAPE_SEQUENCE.sub("", self._prompt)
        return bool(prompt) and output.endswith(encode(prompt, self.charset))


class _Outlet(asyncio.Transport):
    """Takes telnetlib3's writes through the wire, which may encrypt them."""

    def __init__(self, wire: TextWire) -> None:
        super().__init__()
        self._wire = wire

    def write(self, data: bytes | bytearray | memoryview) -> None:
        self._wire.send(bytes(data))

    def is_closing(self) -> bool:
        return self._wire.transport.is_closing()


class TelnetWire(TextWire):
    protocol = "telnet"
    _options: _Options
    _terminal: _Terminal

    def __init__(self, switchboard: Switchboard) -> None:
        super().__init__(switchboard)
        self._greeting_timer: asyncio.TimerHandle | None = None
        self._speaks_telnet = False
        self._named = False
        self._sized = False
        self._line_client = False
        self._mark = b""
        self._subnegotiation_bytes = 0

    def opened(self) -> None:
        self.terminal = self._terminal = _Terminal(self, self.host, self.protocol, self.address)
        self._options = _Options(_Outlet(self), self, server=True)
        self._options.log = _SILENT
        self._options.set_ext_callback(TTYPE, self._on_terminal_type)
        self._options.set_ext_callback(NAWS, self._on_size)
        for command in _AS_KEYS:
            self._options.set_iac_callback(command, lambda sent: self._terminal.receive(_AS_KEYS[sent]))
        self._options.iac(DO, TTYPE)
        self._greet_after(FIRST_ANSWER_WAIT_S)

    def received(self, data: bytes) -> None:
        if IAC in data or self._options.is_oob:
            self._parse(data)
            self._negotiate()
            self._mark = self._prompt_mark()
        else:
            self._terminal.receive(data)
        if not self._speaks_telnet and b"\n" in data:
            self._greet()

    def eof_received(self) -> bool:
        self._greet()
        return super().eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_greeting()
        super().connection_lost(exc)

    # The terminal's link.

    def write(self, data: bytes) -> None:
        mark = self._mark
        self.send(
            data.replace(IAC, IAC + IAC) + (mark if mark and self._terminal.ends_in_prompt(data) else b"")
        )

    def hide_input(self, hidden: bool) -> None:
        if self._line_client and hidden != self._options.echo_offered and not self._discarding:
            self._options.switch_echo(hidden)

    def close(self) -> None:
        self._cancel_greeting()
        self.close_socket()

    def _prompt_mark(self) -> bytes:
        """How a MUD client tells a prompt from half a line."""
        agreed = self._options.local_option
        if agreed.enabled(EOR):
            return IAC + CMD_EOR
        # `nc -t` refuses SGA too, but gives no name, and would print the mark.
        wants_go_ahead = self._line_client or (self._named and agreed.get(SGA) is False)
        return IAC + GA if wants_go_ahead and not agreed.enabled(SGA) else b""

    # Negotiation. An answer that comes after the greeting still counts.

    def _parse(self, data: bytes) -> None:
        options = self._options
        for index in range(len(data)):
            byte = data[index : index + 1]
            try:
                if options.feed_byte(byte):
                    self._terminal.receive(byte)
            except (ValueError, IndexError, struct.error):
                pass  # A malformed command is skipped.
            self._subnegotiation_bytes = self._subnegotiation_bytes + 1 if options.cmd_received == SB else 0
            if self._subnegotiation_bytes > _SUBNEGOTIATION_BYTES:
                self._terminal.write_line(f"A telnet option is limited to {_SUBNEGOTIATION_BYTES:,} bytes.")
                self._terminal.close()
                return

    def _negotiate(self) -> None:
        options = self._options
        if self._discarding or TTYPE not in options.remote_option:
            return
        if not self._speaks_telnet:
            self._speaks_telnet = True
            for verb, option in ((DO, NAWS), (WILL, BINARY), (DO, BINARY)):
                options.iac(verb, option)
            if self._greeting_timer:
                self._greet_after(NEGOTIATION_WAIT_S)
        named = self._named or not options.remote_option.enabled(TTYPE)
        if named:
            self._offer_echo()
        self._terminal.echoes = options.local_option.enabled(ECHO) and not self._line_client
        sized = self._sized or options.remote_option.get(NAWS) is False
        if named and sized and not options.pending_option.enabled(WILL + ECHO):
            self._greet()

    def _offer_echo(self) -> None:
        if not (self._line_client or self._options.echo_offered):
            self._options.echo_offered = True
            self._options.iac(WILL, SGA)
            self._options.iac(WILL, ECHO)

    def _on_terminal_type(self, term: str) -> None:
        # Only the first counts: Windows follows ANSI with VT100.
        if not self._named:
            self._named = True
            self._terminal.identify(term)
            self._line_client = self._terminal.term.startswith(_MUD_CLIENTS)
            if self._line_client:
                self._options.iac(WILL, EOR)

    def _on_size(self, rows: int, columns: int) -> None:
        self._sized = True
        self._terminal.resize(columns, rows)

    def _greet_after(self, delay_s: float) -> None:
        self._cancel_greeting()
        self._greeting_timer = asyncio.get_running_loop().call_later(delay_s, self._greet)

    def _cancel_greeting(self) -> None:
        if self._greeting_timer:
            self._greeting_timer.cancel()
            self._greeting_timer = None

    def _greet(self) -> None:
        if self._greeting_timer is None:
            return
        self._cancel_greeting()
        if self._speaks_telnet:
            self._offer_echo()
        else:
            self.write(_WIPE_ROW)
        self.start_visit(self._terminal)
