import pytest

ART = "\x1b[2J\x1b[1;33;44m╔══╗\x1b[0m\r\n\x1b[4CCafé ▓\x03\r\n".encode("cp437")


def sauce(width=80, comments=()):
    record = (
        b"SAUCE00" + b"A title".ljust(89) + width.to_bytes(2, "little") + bytes(6) + bytes([len(comments)])
    )
    block = b"COMNT" + b"".join(comment.ljust(64) for comment in comments) if comments else b""
    return block + record.ljust(128, b"\0")


@pytest.mark.parametrize("size", [(80, 24), (40, 24)], ids=str)
async def test_our_own_art_fits_above_the_first_question(dial, size):
    caller = await dial(size=size)
    await caller.until("^Name:")
    assert "Pull up a chair." in caller.text
    assert caller.rows[0].strip()
    assert all(len(row) < size[0] for row in caller.rows)


@pytest.mark.parametrize(
    "saved",
    [
        ART,
        ART + b"\x1a",
        ART + b"\x1a" + sauce(),
        ART + sauce(comments=[b"A comment"]),
        ART.replace(b"\r\n", b"\n"),
        ART.decode("cp437").encode("utf-8-sig"),
        ART + b"\x1b[?25l\x1b[5;10r\x1b[6n\x1b[31m",
    ],
)
async def test_a_sysops_art_replaces_it(pub, dial, saved):
    (pub.state / "welcome.ans").write_bytes(saved)
    for client in (("syncterm", "cp437"), ("xterm", "utf-8")):
        caller = await dial(None, *client)
        await caller.until("^Name:")
        assert caller.rows[:2] == ["╔══╗", "    Café ▓♥"]
        assert caller.rows[2].startswith("Welcome")
        corner, screen = caller.screen.buffer[0][0], caller.screen
        assert (corner.fg, corner.bg, corner.bold) == ("brown", "blue", True)
        assert (screen.cursor.hidden, screen.margins, screen.cursor.attrs.fg) == (False, None, "default")
    script = await pub.connect()
    assert (await script.expect("Name:")).startswith("+==+\n    Cafe #h\nWelcome")


async def test_art_wraps_at_the_width_in_its_sauce_record(pub, dial):
    (pub.state / "welcome.ans").write_bytes(b"abcdefgh\r\nij\x1a" + sauce(width=4))
    caller = await dial()
    await caller.until("^Name:")
    assert caller.rows[:3] == ["abcd", "efgh", "ij"]
