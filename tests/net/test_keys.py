from itertools import groupby

import pytest

from door.net.keys import Key, KeyDecoder

ENTER = Key.ENTER


def decode(packets, charset="utf-8"):
    decoder = KeyDecoder()
    keys = [key for packet in packets for key in decoder.feed(packet, charset)]
    runs = groupby(keys, lambda key: isinstance(key, str))
    return [key for is_text, run in runs for key in (["".join(run)] if is_text else run)]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"a\r\nb\r\0c\nd\r", ["a", ENTER, "b", ENTER, "c", ENTER, "d", ENTER]),
        (b"\r\n\r\n", [ENTER] * 2),
        (b"\r\0\n", [ENTER]),
        (b"\r\r", [ENTER] * 2),
        (b"\n\n", [ENTER] * 2),
        ("é♠🂡".encode(), ["é♠🂡"]),
        (b"a\xc3\nb", ["a\ufffd", ENTER, "b"]),
        (b"\x1b[A\x1bOB\x1b[1;5C\x1b[D", [Key.UP, Key.DOWN, Key.RIGHT, Key.LEFT]),
        (b"\x1b[3~\x1b[1~\x1b[F\x7f\x08", [Key.DELETE, Key.HOME, Key.END, Key.BACKSPACE, Key.BACKSPACE]),
        (b"\x1b[200~pasted\x1b[201~", ["pasted"]),
        (b"a\x1b[15~\x1bOP\x1b[24;80Rb", ["ab"]),
        (b"a\x1b[[A\x1b[[Db", ["ab"]),  # F1 and F4 on the Linux console
        (b"\x1b[1;\rfold\r", [ENTER, "fold", ENTER]),
        (b"\x1bfold", ["fold"]),
    ],
)
def test_keys_are_the_same_wherever_packets_split_them(data, keys):
    for cut in range(len(data)):
        assert decode([data[:cut], data[cut:]]) == keys
    assert decode(bytes([byte]) for byte in data) == keys


def test_a_bbs_terminal_types_in_its_own_character_set():
    assert decode([b"caf\x82"], "cp437") == ["café"]
