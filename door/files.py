"""Where the program's files are, and how to read text as people really save it."""

import os
import tempfile
from pathlib import Path

import chardet
import platformdirs

from door._owners import keep_handing_over, make_folder
from door.errors import SetupError

STATE_VARIABLE = "POKERDOOR_STATE"
DATABASE_VARIABLE = "POKERDOOR_DATABASE"
MOST_TEXT_BYTES = 64 * 1024 * 1024

_PACKAGE = Path(__file__).resolve().parent
# Left to choose among all that it knows, the detector takes short DOS files for Thai or Mac text.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp437"),
)


def data_path(name: str) -> Path:
    """A read-only file that ships with the program: in door/data in a wheel, in data/ in a checkout."""
    installed = _PACKAGE / "data"
    return (installed if installed.is_dir() else _PACKAGE.parent / "data") / name


def read_text(path: Path, most_bytes: int = MOST_TEXT_BYTES) -> str:
    """The file's text with LF line ends, whichever editor or system saved it."""
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(path) else _cause(error)  # noqa: PTH112 (never raises)
        raise SetupError(f"Can't read {path}: {cause}.") from None
    _require_within(path, len(raw), most_bytes)
    body = raw.rstrip(b"\x1a")  # DOS's end-of-file marks are no part of the text.
    encoding = chardet.detect(body, include_encodings=_ENCODINGS, max_bytes=MOST_TEXT_BYTES)["encoding"]
    if encoding is None:
        raise SetupError(f"Can't read {path}: it is not a text file. If it should be, save it as UTF-8.")
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        raise SetupError(
            f"Can't read {path}: its {error.encoding.upper()} text is damaged. Save it again as UTF-8."
        ) from None
    # DOS ends a file with Ctrl-Z, and old transfers pad it with more of them or with NULs.
    text = text.rstrip("\x1a\0\r\n") + "\n" if text.rstrip("\r\n").endswith(("\x1a", "\0")) else text
    if "\0" in text:
        raise SetupError(f"Can't read {path}: it is not a text file.")
    # Joining files leaves byte order marks in the middle too.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def require_small(path: Path, most_bytes: int) -> None:
    """For a file that a library reads whole. It may raise OSError."""
    _require_within(path, path.stat().st_size, most_bytes)


def _require_within(path: Path, size: int, most_bytes: int) -> None:
    if size > most_bytes:
        most = f"{most_bytes >> 20} MB" if most_bytes >> 20 else f"{most_bytes >> 10} KB"
        raise SetupError(f"Can't read {path}: it is larger than {most}, the limit for such a file.")


def state_folder(given: Path | None, *, create: bool = True) -> Path:
    """The folder for the database and host keys, made private to its owner if it is new."""
    chosen = given or os.environ.get(STATE_VARIABLE) or platformdirs.user_data_dir("pokerdoor", False)
    folder = Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path.expanduser raises on an unknown ~name)
    try:
        if create:
            make_folder(folder, 0o700)
            # Permission bits say nothing of read-only mounts or Windows ACLs, so try it.
            tempfile.TemporaryFile(dir=folder).close()
        else:
            os.scandir(folder).close()
        keep_handing_over(folder)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else _cause(error)
        if isinstance(error, FileNotFoundError) and not create:
            cause = "it doesn't exist (`pokerdoor serve` makes it)"
        raise SetupError(
            f"Can't use {folder} as the state folder: {cause}. "
            f"Choose another with --state or {STATE_VARIABLE}."
        ) from None
    return folder


def database_url(given: str | None) -> str | None:
    """PostgreSQL's address, or None for SQLite in the state folder."""
    return (given or os.environ.get(DATABASE_VARIABLE, "")).strip() or None


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
