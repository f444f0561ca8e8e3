import pytest

from door.errors import SetupError
from door.settings.layers import Layers
from door.settings.model import Ai, Limits, Poker, Server, Settings
from door.settings.printing import format_settings


def load(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "pokerdoor.yaml"
    path.write_bytes(text.encode(encoding))
    layers = Layers(Settings(), tmp_path)
    layers.file = layers.read_file()
    return layers.in_force()


def test_only_a_required_file_must_exist(tmp_path):
    assert Layers(Settings(), tmp_path).read_file() == {}
    with pytest.raises(SetupError, match=r"gone\.yaml"):
        Layers(Settings(), tmp_path, tmp_path / "gone.yaml").read_file()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_windows_file_overlays_the_defaults(tmp_path, encoding):
    text = "Server:\r\n  Name: Café\r\nlimits:\r\nai:\r\n  pace-seconds: 0\r\npoker:\r\n  wait_seconds: 3\r\n"
    expected = Settings(server=Server(name="Café"), ai=Ai(pace_seconds=0), poker=Poker(wait_seconds=3))
    assert load(tmp_path, text, encoding) == expected


@pytest.mark.parametrize(
    "settings", [Settings(), Settings(server=Server(name="No: #1 é", host="::"), limits=Limits(tables=7))]
)
def test_printed_settings_load_again(tmp_path, settings):
    text = format_settings(settings)
    assert "  # A new table's WAIT for a move (a whole number from 3 to 3,600)\n  wait_seconds: 60\n" in text
    assert load(tmp_path, text) == settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("poker:\n  wait_seconds: 2", "poker.wait_seconds: expected a whole number from 3 to 3,600"),
        ("server:\n  telnet: 23", "server.telnet: no such key. Did you mean telnet_port?"),
        ("server:\nssh_port: 22", "Did you mean ssh_port, indented under server?"),
        ("chips.starting: 5", "Did you mean starting, indented under chips?"),
    ],
)
def test_a_mistake_names_the_key_and_what_is_allowed(tmp_path, text, message):
    with pytest.raises(SetupError, match=r"pokerdoor\.yaml: ") as caught:
        load(tmp_path, text)
    assert message in str(caught.value)
