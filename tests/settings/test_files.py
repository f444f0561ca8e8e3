import os
import stat

import pytest

import door.files
from door.errors import SetupError
from door.files import data_path, read_text, state_folder

TEXT = "name: Café Müller\nport: 23\n"
DOS = TEXT.replace("\n", "\r\n")
MISREAD = pytest.mark.xfail(strict=True, reason="too short for the detector to tell its encoding")


@pytest.mark.parametrize(
    "raw",
    [
        *(DOS.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        b"\xfe\xff" + DOS.encode("utf-16-be"),
        DOS.encode("cp1252"),
        DOS.encode("cp437"),
        DOS.encode("cp437") + b"\x1a",
        DOS.encode() + b"\x1a" * 100,
        DOS.encode() + b"\x1a\r\n",
        DOS.encode("utf-32-be"),
        pytest.param(DOS.encode() + b"\0\0\0", marks=MISREAD),
        TEXT.replace("\n", "\r").encode(),
        ("\ufeff" + TEXT).encode("utf-8-sig"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, raw):
    (tmp_path / "f").write_bytes(raw)
    assert read_text(tmp_path / "f") == TEXT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("╔════╗ pub", "cp437"),
        ("Bob\u2019s pub", "cp1252"),
        pytest.param("Café", "cp437", marks=MISREAD),
        ("", "ascii"),
    ],
)
def test_the_likelier_code_page_wins(tmp_path, text, encoding):
    (tmp_path / "f").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "f") == text


@pytest.mark.parametrize(("lines", "padding"), [(100, b"\0\0\0"), (30_000, b"")])
def test_an_accent_at_the_end_of_a_long_file(tmp_path, lines, padding):
    text = "port: 23\n" * lines + TEXT
    (tmp_path / "f").write_bytes(text.encode() + padding)
    assert read_text(tmp_path / "f") == text


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"SQLite format 3\0\x10\x01\x01", "damaged"),
        (b"SQLite format 3\0\x10\0\x01\x01".ljust(4096, b"\0"), "not a text file"),
        (b"\xff\xfea\0b", "damaged"),
    ],
    ids=["cut database", "database", "cut UTF-16"],
)
def test_what_is_not_text_is_refused(tmp_path, raw, cause):
    (tmp_path / "f").write_bytes(raw)
    with pytest.raises(SetupError, match=cause):
        read_text(tmp_path / "f")


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(SetupError, match="gone: no such file"):
        read_text(tmp_path / "gone")
    with pytest.raises(SetupError, match="it is a folder"):
        read_text(tmp_path)


def test_data_is_found_in_a_checkout_and_in_a_wheel(tmp_path, monkeypatch):
    monkeypatch.setattr(door.files, "_PACKAGE", tmp_path / "door")
    assert data_path("x.yaml") == tmp_path / "data" / "x.yaml"
    (tmp_path / "door" / "data").mkdir(parents=True)
    assert data_path("x.yaml") == tmp_path / "door" / "data" / "x.yaml"


def test_state_folder_is_the_given_one_then_the_variable_then_the_users(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("POKERDOOR_STATE", str(tmp_path / "variable"))
    assert state_folder(tmp_path / "a" / "given") == tmp_path / "a" / "given"
    assert state_folder(None) == tmp_path / "variable"
    if os.name == "posix":
        monkeypatch.setenv("POKERDOOR_STATE", "")
        folder = state_folder(None)
        assert folder.name == "pokerdoor" and folder.is_relative_to(tmp_path)
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_file_is_no_state_folder(tmp_path):
    (tmp_path / "f").touch()
    with pytest.raises(SetupError, match=r"it is a file.*--state"):
        state_folder(tmp_path / "f")
    with pytest.raises(SetupError, match="as the state folder"):
        state_folder(tmp_path / "f" / "below")


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="permission bits don't bind this user")
def test_an_unwritable_state_folder_is_refused(tmp_path):
    (tmp_path / "locked").mkdir(mode=0o500)
    with pytest.raises(SetupError, match="permission denied"):
        state_folder(tmp_path / "locked")
