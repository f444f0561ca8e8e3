import re

from door.services.chat._channels import MOST_MADE


async def test_a_newcomer_sees_the_last_twenty_lines_marked_as_earlier(pub):
    ann = await pub.call("ann")
    for number in range(25):
        ann.send(f"line {number}")
    await ann.news()
    expected = [f"[earlier] <ann> line {number}" for number in range(5, 25)]
    assert re.findall(r".*<ann>.*", (await pub.call("bob")).welcome) == expected
    later_node = await pub.serve()
    assert re.findall(r".*<ann>.*", (await pub.call("cat", later_node)).welcome) == expected


async def test_joining_amid_talk_neither_skips_nor_repeats_a_line(bar, trio):
    ann, bob, _ = trio
    await bar.do(ann, "join #stud")
    for number in range(15):
        ann.send(f"line {number}")
    await ann.expect("line 4")
    bob.send("join #stud")
    await ann.news()
    await bob.news()
    await bar.hush(bob)
    assert re.findall(r"<ann> line (\d+)", bob.transcript) == [str(number) for number in range(15)]


async def test_channels_keep_their_talk_and_topic_apart(bar, trio):
    ann, bob, cat = trio
    assert "You open #stud" in await bar.do(ann, "JOIN #Stud")
    await bar.do(ann, "/topic Seven cards.")
    await bar.do(ann, "anyone?")
    joined = await bar.do(bob, "join #STUD")
    assert "You are in #stud, with ann.\nTopic of #stud: Seven cards.\n[earlier] <ann> anyone?" in joined
    await bar.do(bob, "me too")
    assert await ann.news() == "bob joins the channel.\n<bob> me too"
    assert await cat.news() == "ann leaves the channel.\nbob leaves the channel."
    assert re.search(r"\* #main +1 caller\n +#stud +2 callers +Seven cards", await cat.do("/channels"))
    assert "only its creator or a sysop" in await bob.do("/topic mine")
    assert "only a sysop" in await cat.do("/topic mine")
    assert await bob.do("/topic") == "Topic of #stud: Seven cards."
    assert "You are in #main, with cat" in await bob.do("/part")


async def test_an_invite_only_channel_is_its_creators_to_run(bar, trio):
    ann, bob, cat = trio
    for line in ("join #den", "/inviteonly on", "the secret"):
        await bar.do(ann, line)
    assert "aren't invited" in await bar.do(bob, "join #den")
    assert "#den" not in await bob.do("/channels") + await bob.do("/whois ann")
    await bar.do(ann, "/invite bob")
    assert "ann invites you to #den" in await bob.news()
    assert "the secret" in await bar.do(bob, "join #den")
    for line in ("/invite cat", "/uninvite ann", "/inviteonly off", "/disband #den"):
        assert "only its creator or a sysop" in await bob.do(line)
    assert "ann removes bob" in await bar.do(ann, "/uninvite bob")
    await bar.do(ann, "another secret")
    assert await bob.news() == "ann removes you from #den. You are back in #main."
    assert "aren't invited" in await bob.do("join #den")
    await bar.do(ann, "/inviteonly off")
    assert "You are in #den" in await bar.do(cat, "join #den")
    assert "secret" not in cat.transcript


async def test_those_present_stay_and_a_sysop_may_moderate(bar, trio):
    ann, bob, _ = trio
    root = await bar.call("root", sysop=True)
    for caller, line in ((ann, "join #den"), (bob, "join #den"), (ann, "/inviteonly on"), (ann, "old talk")):
        await bar.do(caller, line)
    assert await ann.do("/invite") == "Invited to #den: ann and bob."
    await bar.do(root, "join #den")
    assert "root removes bob" in await bar.do(root, "/uninvite bob")
    await bar.do(root, "/disband #den")
    assert "root disbands #den. You are back in #main." in await ann.news()
    await bob.news()
    reopened = await bar.do(bob, "join #den")
    assert "You open #den" in reopened
    assert "old talk" not in reopened


async def test_a_held_line_never_follows_its_speaker_out_of_a_channel(pub):
    await pub.serve(limits={"chat_burst": 3})
    ann, bob, cat = [await pub.call(name) for name in ("ann", "bob", "cat")]
    for caller, line in ((ann, "join #den"), (bob, "join #den"), (ann, "/inviteonly on")):
        await caller.do(line)
    for line in ("one", "two", "the secret"):
        bob.send(line)
    await bob.expect("Slowing")
    await ann.do("/uninvite bob")
    await pub.clock.advance(1)
    await bob.expect("no longer in #den")
    assert "secret" not in await cat.news()


async def test_bad_names_and_limits(pub):
    ann = await pub.call("ann")
    for name in ("#", "##", "#a/b", "#" + "x" * 21):
        assert "A channel's name is" in await ann.do(f"join {name}")
    assert "always open to all" in await ann.do("/inviteonly on")
    for number in range(MOST_MADE):
        await ann.do(f"join #c{number}")
    assert "which is the limit" in await ann.do("join #more")
    assert "at most 200 characters" in await ann.do("/topic " + "x" * 201)


async def test_table_talk_reaches_players_and_watchers_only(bar, trio):
    ann, bob, cat = trio
    assert "You aren't at a table" in await ann.do("/table hello")
    await bar.do(ann, "start")
    await bar.do(bob, "watch 1")
    assert await bar.do(ann, "/table nice hand") == "[Table 1] <ann> nice hand"
    assert await bob.news() == "[Table 1] <ann> nice hand"
    assert await cat.news() == ""
    await bar.do(bob, "/1 table thanks")
    assert await ann.news() == "[Table 1] <bob> thanks"
    await bar.do(bob, "quit 1")
    await bar.do(ann, "/table gone?")
    assert await bob.news() == ""


async def test_a_channel_without_its_hash_is_pointed_to(trio):
    ann, _, _ = trio
    for line in ("/join main", "join main", "/join lounge", "/disband lounge"):
        assert f'Did you mean "#{line.split()[1]}"?' in await ann.do(line)
    assert await ann.do("join us") == "<ann> join us"
