"""A sysop's own backs and sounds."""

import os
from importlib import metadata

import aiohttp
import pytest

from door.settings._decor import Decor
from tests.support.media import png, put, wav
from tests.web.asking import answer

RED, BEEP = png("red"), wav(0.01)
SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
NO_PICTURE = "is not a PNG, JPEG, GIF, WebP or BMP picture. The built-in back is used."
NO_SOUND = "is not an uncompressed WAV file. The built-in sound is used."


def read(state, files):
    put(state, files)
    decor = Decor()
    decor.read_files(state)()
    return decor


async def test_a_reload_serves_the_good_files_and_names_the_bad(pub, caplog):
    boss, ann = await pub.call("boss", sysop=True), await pub.browse("ann")
    assert (await answer(ann, "decor"))["backs"] == []
    put(pub.node.state, {"backs/Our_club #1.PNG": RED, "backs/logo.svg": SVG, "sounds/TOP.WAV": BEEP})
    problem = f"backs/logo.svg {NO_PICTURE}"
    assert problem in " ".join((await boss.do("config reload")).split())
    assert problem in caplog.messages
    decor = await answer(ann, "decor")
    [back], [sound] = decor["backs"], decor["sounds"]
    assert (back["name"], sound["name"], decor["problems"]) == ("Our club #1", "top", [problem])
    assert decor["version"] == metadata.version("pokerdoor")
    async with aiohttp.ClientSession(f"http://127.0.0.1:{await pub.servers[-1].open_web()}/") as http:
        for file, kind, body in ((back, "image/png", RED), (sound, "audio/wav", BEEP)):
            got = await http.get(file["url"])
            assert (got.content_type, await got.read()) == (kind, body)
            assert got.headers["X-Content-Type-Options"] == "nosniff"
        assert (await http.get("site/backs/logo.svg")).status == 404


BAD = {
    "backs/drawing.png": (SVG, NO_PICTURE),
    "backs/empty.jpg": (b"", NO_PICTURE),
    "backs/tune.png": (BEEP, NO_PICTURE),
    "backs/poster.png": (RED.ljust(512 * 1024 + 1), "is larger than 512 KB."),
    "sounds/start.wav": (b"ID3\x04 an MP3", NO_SOUND),
    "sounds/card.wav": (BEEP[:20] + b"\x02\0" + BEEP[22:], NO_SOUND),  # ADPCM
    "sounds/top.wav": (BEEP.ljust(1024 * 1024 + 1), "is larger than 1,024 KB."),
    "sounds/tada.wav": (BEEP, "has no sound's name: those are start, card, small1,"),
    "sounds": (BEEP, "can't be read: not a directory."),
}


@pytest.mark.parametrize("file", BAD)
def test_a_bad_file_is_named_and_left_out(tmp_path, file):
    body, why = BAD[file]
    decor = read(tmp_path, {file: body, "backs/good.png": RED})
    [problem] = decor.problems
    assert problem.startswith(f"{file} {why}")
    assert [each.name for each in decor.backs + decor.sounds] == ["good"]


def test_what_is_no_file_is_named(tmp_path):
    (tmp_path / "backs/old").mkdir(parents=True)
    (tmp_path / "backs/gone.png").symlink_to("nowhere")
    os.mkfifo(tmp_path / "backs/pipe\x1b.png")
    assert [problem.partition(". ")[0] for problem in read(tmp_path, {}).problems] == [
        "backs/gone.png is missing: its link leads nowhere",
        "backs/old is not a file",
        "backs/pipe?.png is not a file",
    ]


def test_files_are_taken_as_people_save_them(tmp_path):
    decor = read(
        tmp_path,
        {
            "backs/.DS_Store": b"\0",
            "backs/Thumbs.db": b"\0",
            "backs/Café.jpg": RED.ljust(512 * 1024),
            "sounds/Start.wav.wav": wav(0.01, width=1),
            "sounds/card.wav": BEEP[:12] + b"JUNK\2\0\0\0\n\n" + BEEP[12:],
            "sounds/top.wav": wav(0.01, width=3, channels=2, rate=48000),
        },
    )
    assert decor.problems == []
    assert [(back.name, back.content_type) for back in decor.backs] == [("Café", "image/png")]
    assert [sound.name for sound in decor.sounds] == ["card", "start", "top"]


def test_one_too_many_is_named(tmp_path):
    files = {f"backs/{number:02}.png": RED for number in range(1, 26)}
    decor = read(tmp_path, files | {"sounds/top.wav": BEEP, "sounds/top.wav.bak": BEEP})
    assert (len(decor.backs), len(decor.sounds)) == (24, 1)
    assert decor.problems == [
        "backs/25.png is over the limit of 24 backs. The built-in back is used.",
        "sounds/top.wav.bak is a second file for one sound. sounds/top.wav is used.",
    ]
