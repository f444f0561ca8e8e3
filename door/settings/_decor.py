"""A site's own card backs and sounds for the page, read from its state folder."""

import hashlib
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

log = logging.getLogger(__name__)

SOUNDS = ("start", "card", "small1", "small2", "small3", "small4", "medium", "large", "top")
MOST_BACKS = 24
_LITTER = ("thumbs.db", "desktop.ini")


class _Kind(NamedTuple):
    noun: str
    most_kb: int
    openings: dict[str, bytes]  # a pattern for how each content type begins
    wanted: str


# No SVG, which can hold script. A file's type is that of its content, whatever its name says.
_BACK = _Kind(
    "back",
    512,
    {
        "image/png": rb"\x89PNG\r\n\x1a\n",
        "image/jpeg": rb"\xff\xd8\xff",
        "image/gif": rb"GIF8[79]a",
        "image/webp": rb"RIFF....WEBP",
        "image/bmp": rb"BM....\0\0\0\0",
    },
    "a PNG, JPEG, GIF, WebP or BMP picture",
)
# Browsers play whole numbers, floats and the extensible format, but not old codecs such as ADPCM.
_SOUND = _Kind(
    "sound",
    1024,
    {"audio/wav": rb"RIFF....WAVE.*?fmt ....(\x01\0|\x03\0|\xfe\xff)"},
    "an uncompressed WAV file",
)


class SiteFile(NamedTuple):
    name: str
    file: str  # from the state folder, whose own path callers aren't told
    content_type: str
    body: bytes
    digest: str

    @property
    def url(self) -> str:
        return f"site/{self.digest}"


class _UnusableError(Exception):
    pass


class Decor:
    def __init__(self) -> None:
        self.backs: list[SiteFile] = []
        self.sounds: list[SiteFile] = []
        self.problems: list[str] = []

    def read_files(self, state: Path) -> Callable[[], None]:
        """A bad file is left out, and stops nothing else."""
        problems: list[str] = []
        backs = _read_folder(state / "backs", _BACK, problems)
        sounds = _read_folder(state / "sounds", _SOUND, problems)

        def apply() -> None:
            self.backs, self.sounds, self.problems = backs, sounds, problems
            for problem in problems:
                log.warning("%s", problem)

        return apply

    def at(self, url: str) -> SiteFile | None:
        return next((each for each in (*self.backs, *self.sounds) if each.url == url), None)


def _read_folder(folder: Path, kind: _Kind, problems: list[str]) -> list[SiteFile]:
    found: list[SiteFile] = []
    instead = f"The built-in {kind.noun} is used."
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.lower(), path.name))
    except FileNotFoundError:
        return found
    except OSError as error:
        problems.append(f"{folder.name} {_unreadable(error)}. {instead}")
        return found
    for path in paths:
        if path.name.startswith(".") or path.name.lower() in _LITTER:
            continue
        # A name may hold bytes that aren't text, or a terminal's controls.
        shown = Path("".join(each if each.isprintable() else "?" for each in path.name))
        file = f"{folder.name}/{shown}"
        try:
            name = _sound_name(shown) if kind is _SOUND else _back_name(shown, found)
            content_type, body = _read(path, kind)
        except _UnusableError as fault:
            problems.append(f"{file} {fault}. {instead}")
            continue
        if kind is _SOUND and (first := next((each for each in found if each.name == name), None)):
            problems.append(f"{file} is a second file for one sound. {first.file} is used.")
        else:
            found.append(SiteFile(name, file, content_type, body, hashlib.sha256(body).hexdigest()[:20]))
    return found


def _back_name(path: Path, found: list[SiteFile]) -> str:
    if len(found) == MOST_BACKS:
        raise _UnusableError(f"is over the limit of {MOST_BACKS} backs")
    return path.stem.replace("_", " ")


def _sound_name(path: Path) -> str:
    name = path.name.lower().partition(".")[0]  # Windows hides endings, so some get two.
    if name not in SOUNDS:
        raise _UnusableError(f"has no sound's name: those are {', '.join(SOUNDS)}")
    return name


def _read(path: Path, kind: _Kind) -> tuple[str, bytes]:
    try:
        if not path.is_file():  # Opening a pipe would wait for ever.
            raise _UnusableError("is not a file" if path.exists() else "is missing: its link leads nowhere")
        with path.open("rb") as file:
            body = file.read(kind.most_kb * 1024 + 1)
    except OSError as error:
        raise _UnusableError(_unreadable(error)) from None
    if len(body) > kind.most_kb * 1024:
        raise _UnusableError(f"is larger than {kind.most_kb:,} KB")
    for content_type, opening in kind.openings.items():
        if re.match(opening, body, re.DOTALL):
            return content_type, body
    raise _UnusableError(f"is not {kind.wanted}")


def _unreadable(error: OSError) -> str:
    return f"can't be read: {(error.strerror or 'no reason was given').lower()}"
