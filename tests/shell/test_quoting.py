import pytest

from commands.cli import _quoting
from commands.cli.options import Site


@pytest.mark.parametrize(
    ("windows", "word", "typed"),
    [
        (True, r"C:\bbs\poker", r"C:\bbs\poker"),
        (True, r"C:\Program Files\poker", r'"C:\Program Files\poker"'),
        (True, r"C:\R&D", r'"C:\R&D"'),
        (True, "O'Neil", '"O\'Neil"'),
        (True, "C:\\a b\\", r'"C:\a b\\"'),
        (True, "", '""'),
        (False, "/srv/a b", "'/srv/a b'"),
    ],
)
def test_a_hint_is_quoted_for_the_systems_shell(monkeypatch, windows, word, typed):
    monkeypatch.setattr(_quoting, "_WINDOWS", windows)
    site = Site(None, None, None, ("--state", word), None)
    assert site.command("serve") == f"pokerdoor serve --state {typed}"
