import string

from commands.vocabulary import ALL_VERBS, GRAMMAR


def test_shorthand_is_never_suggested():
    for typed in (*string.ascii_lowercase, "??", "?x", "wq", "!"):
        message = getattr(GRAMMAR.parse(f"/{typed}", ()), "message", "")
        assert not any(f"mean /{short}?" in message for short in "?WR"), typed


async def test_each_topic_lists_its_verbs_with_their_summaries(pub):
    alice = await pub.call("alice")
    for topic in {verb.topic for verb in ALL_VERBS if verb.topic}:
        text = " ".join((await alice.do(f"/help {topic.lower()}")).split())
        for verb in ALL_VERBS:
            assert verb.topic != topic or f"{'/' * verb.slash_only}{verb.name} {verb.summary}" in text
    assert GRAMMAR.find("dealer").usage in await alice.do("help dealer")


async def test_help_explains_actions_and_other_tables_and_owns_up_to_the_rest(pub):
    alice = await pub.call("alice")
    for line in ("/help /wave", "/help WAVE", "help /wave"):
        assert "/WAVE name shows: * alice waves" in await alice.do(line)
    for line in ("/help nonsense", "/help two words", "help 5"):
        assert "no command, topic or game" in await alice.do(line)
    for typed, meant in (("chta", "CHAT"), ("wvae", "/WAVE"), ("riase", "RAISE"), ("vegsa", "VEGAS")):
        assert f"Did you mean HELP {meant}?" in await alice.do(f"/help {typed}")
    assert await alice.do("help anyone") == "<alice> help anyone"
    assert "At other tables (Machine): BET" in await alice.do("help bet")
    await alice.do("video")
    assert "At other tables (Playing): BET" in await alice.do("help bet")


async def test_bare_help_fits_a_screen_and_lists_each_verb_once(pub):
    alice = await pub.call("alice", sysop=True)
    for line in ("who", "start", "deal", "video"):
        await alice.do(line)
        await pub.settle()
        await alice.news()
        rows = (await alice.do("help")).split("\n")
        assert len(rows) <= 20 and max(map(len, rows)) < 80
        assert "shown with a / need it" in rows[-1]
        names = [name for row in rows if row[10:].isupper() for name in row[10:].split()]
        assert "/KICK" in names and len(names) == len(set(names))
