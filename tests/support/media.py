"""Small pictures and sounds, as a sysop or a player might bring."""

import io
import wave

import segno


def wav(seconds, width=2, channels=1, rate=8000):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((channels, width, rate, 0, "NONE", ""))
        sound.writeframes(bytes(round(seconds * rate) * width * channels))
    return file.getvalue()


def png(colour):
    """A square of one colour."""
    file = io.BytesIO()
    segno.make("back").save(file, kind="png", dark=colour, light=colour)
    return file.getvalue()


def put(folder, files):
    for name, body in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(body)
