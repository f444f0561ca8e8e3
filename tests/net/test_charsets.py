import pytest

from door.net.charsets import detect_charset, encode, understands_ansi


@pytest.mark.parametrize(
    ("term", "charset", "ansi"),
    [
        ("xterm-256color", "utf-8", True),
        ("syncterm", "cp437", True),
        ("vt100", "ascii", True),
        ("dumb", "ascii", False),
        ("", "ascii", False),
    ],
)
def test_a_terminal_type_tells_what_it_can_show(term, charset, ansi):
    assert (detect_charset(term), understands_ansi(term)) == (charset, ansi)


@pytest.mark.parametrize(
    ("text", "in_cp437", "in_ascii"),
    [
        ("A♠ K♥", b"A\x06 K\x03", b"As Kh"),
        ("╭─╮█", b"\xda\xc4\xbf\xdb", b"+-+#"),
        ("Zoë Zoe\u0308", b"Zo\x89 Zo\x89", b"Zoe Zoe"),
        ("“Łø”…", b'"Lo"...', b'"Lo"...'),
        ("你", b"?", b"?"),
    ],
)
def test_each_character_set_gets_the_nearest_thing(text, in_cp437, in_ascii):
    assert encode(text, "utf-8") == text.encode()
    assert encode(text, "cp437") == in_cp437
    assert encode(text, "ascii") == in_ascii
