import pytest

from commands.vocabulary import GRAMMAR
from door.errors import SetupError
from door.services.chat._actions import site_actions


def test_none_of_our_actions_has_a_verbs_name():
    assert [name for name in site_actions() if GRAMMAR.find(name)] == []


async def test_actions_alone_and_at_someone(bar, trio):
    ann, _, cat = trio
    for line in ("/me shuffles.", "/WAVE", "/wave BOB"):
        await bar.do(ann, line)
    assert await cat.news() == "* ann shuffles.\n* ann waves.\n* ann waves to bob."
    await bar.do(cat, "join #away")
    for line, reason in {
        "/wave zed": "no account named zed",
        "/wave cat": "cat isn't in #main",
        "/wave at bob": "Usage: /WAVE, or /WAVE name",
        "/hug": "/HUG needs a name",
        "/wvae": "Did you mean /WAVE?",
    }.items():
        assert reason in await ann.do(line)


async def test_the_sysops_file_adds_and_replaces_but_hides_no_verb(pub):
    text = "Juggle:\r\n  AT: juggles for {Name}.\r\nwave:\r\n  alone: flaps.\r\nfold:\r\n  alone: naps.\r\n"
    (pub.state / "actions.yaml").write_bytes(text.encode("utf-8-sig"))
    ann = await pub.call("ann", sysop=True)
    assert await ann.do("/juggle ann") == "* ann juggles for ann."
    assert await ann.do("/wave") == "* ann flaps."
    assert "You aren't at a table" in await ann.do("/fold")
    listing = await ann.do("/actions")
    assert "/JUGGLE" in listing
    assert "/FOLD" not in listing
    assert "fold is a command's name" in listing
    (pub.state / "actions.yaml").unlink()
    apply = pub.node.chat.read_files(pub.state)
    assert await ann.do("/wave") == "* ann flaps."
    apply()
    assert await ann.do("/wave") == "* ann waves."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- wave", "expected an action's name"),
        ("two words:\n  alone: x", "an action's name is a letter"),
        ("hop:\n  alone: x\nHOP:\n  alone: y", "hop: given twice"),
        ("hop:", "hop: an action needs alone, at, or both"),
        ("hop:\n  aloen: x", "Did you mean alone?"),
        ("hop:\n  at: hops", "hop.at: put {name}"),
        ("hop:\n  alone: hops at {name}", "hop.alone: nothing can fill"),
        ("hop:\n  alone: " + "x" * 201, "at most 200"),
    ],
    ids=range(8),
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, text, cause):
    (tmp_path / "actions.yaml").write_text(text)
    with pytest.raises(SetupError) as raised:
        site_actions(tmp_path)
    assert str(raised.value).startswith(str(tmp_path / "actions.yaml"))
    assert cause in str(raised.value)
