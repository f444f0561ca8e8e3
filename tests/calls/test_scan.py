"""SCAN with more tables than fit on a page."""

import re

import pytest


@pytest.fixture
async def crowd(pub, monkeypatch):
    """Table 1 is full, 2 has one caller, 3 has two, and 4 is dan's."""
    monkeypatch.setattr("commands.verbs._scan.PAGE", 3)
    ann, bob, cat, dan = [await pub.call(name) for name in ("ann", "bob", "cat", "dan")]
    for caller, lines in (
        (ann, ("start holdem", "maxpl 2")),
        (bob, ("start stud", "join 1")),
        (cat, ("start holdem",)),
        (ann, ("join 3",)),
        (dan, ("start draw",)),
    ):
        for line in lines:
            await caller.do(line)
    await dan.news()
    return dan


def _numbers(text):
    return [int(number) for number in re.findall(r"^Table (\d+)", text, re.MULTILINE)]


async def test_pages_hold_every_table_once_with_the_most_useful_first(crowd):
    first = await crowd.do("scan")
    assert _numbers(first) == [4, 3, 2]
    total = int(re.search(r"Tables 1 to 3 of (\d+)\. SCAN PAGE 2 shows more\.$", first)[1])
    pages = [await crowd.do(f"scan page {page}") for page in range(1, (total + 2) // 3 + 1)]
    numbers = _numbers("\n".join(pages))
    assert (len(numbers), len(set(numbers)), numbers[-1]) == (total, total, 1)
    assert pages[-1].endswith(f"to {total} of {total}.")
    for page in (0, 99):
        assert await crowd.do(f"scan page {page}") == f"The list of tables has {len(pages)} pages."


async def test_one_games_tables(crowd):
    assert _numbers(await crowd.do("scan holdem")) == [1, 3]
    assert await crowd.do("scan omaha") == "No table plays omaha. START omaha opens one."


async def test_a_bare_join_lists_one_page(crowd, monkeypatch):
    monkeypatch.setattr("commands.verbs._scan.PAGE", 2)
    text = await crowd.do("join")
    assert _numbers(text) == [3, 2]
    assert text.endswith("Tables 1 to 2 of 3. SCAN lists them all.\nSay which one, as in JOIN 3.")
