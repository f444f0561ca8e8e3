import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from door.cards.card import JOKERS
from door.cards.naming import hand_name
from door.cards.ranking import ranker
from door.screen._glossary import find_term, terms
from door.screen._lesson_lines import glossary_text, lesson_text, term_text
from door.screen._lessons import draws_lesson, poker_lesson, ranks_lesson
from door.screen.marks import PLAIN
from tests.web.asking import answer


def flat(text):
    return " ".join(text.split())


def test_every_name_finds_its_own_term():
    for term in terms():
        assert all(find_term(name.upper()) is term for name in (term.name, *term.also)), term


def test_the_pictured_hands_are_in_the_order_that_the_room_ranks_them():
    rank = ranker("high", frozenset(JOKERS))
    values = [rank(part.cards) for part in ranks_lesson().parts[1:]]
    assert all(better > worse for better, worse in pairwise(values))
    assert "full" in hand_name(values[4])


@pytest.mark.parametrize("width", [39, 79])
def test_the_text_fits_the_terminal(width):
    texts = [lesson_text(each(), width) for each in (poker_lesson, ranks_lesson, draws_lesson)]
    texts += [glossary_text(width), *(term_text(term, width) for term in terms())]
    assert max(map(len, "\n".join(texts).translate(PLAIN).split("\n"))) <= width


async def test_help_explains_words_and_leaves_sentences_to_chat(pub):
    ann, bob = await pub.call("ann"), await pub.call("bob")
    for line, words in {
        "HELP FLUSH": "Flush: Ad Jd 8d 6d 2d Five cards of one suit",
        "help full  house?": "Three cards of one rank and two of another",
        "help side pots": "Bets beyond",
        "help poker": "How poker is played",
        "help glossary": "Tournaments tournament, sit-and-go",
        "help draws": "5 0 1 1 4 1 47 48 3 2 1,081 1,128 2 3 16,215 17,296 1 4 178,365 194,580 "
        "0 5 1,533,939 1,712,304",
        "help flsuh": "Did you mean HELP FLUSH?",
        "help ful house": "Did you mean HELP FULL HOUSE?",
        "help xylophone": "The nearest: HELP ",
        "help michigan": '"michigan"',
        "help main pot": "every player who is still in can win",
    }.items():
        assert words in flat(await ann.do(line)), line
    for word in ("raise", "all in", "ante"):
        command, both = await ann.do(f"help /{word}"), await ann.do(f"help {word}")
        assert both.startswith(command) and flat(both).endswith(find_term(word).meaning)
    assert "<ann>" not in await bob.news()
    for line in ("help me with this hand", "help please!", "help out", "help flush the pipes"):
        assert await ann.do(line) == f"<ann> {line}"


async def test_the_page_and_the_terminal_have_the_same_lessons(pub):
    ann, bob = await pub.call("ann"), await pub.browse("bob")
    taught = await answer(bob, "lessons")
    assert [lesson["name"] for lesson in taught["lessons"]] == ["poker", "ranks", "ev", "draws"]
    for lesson in taught["lessons"]:
        shown = flat(await ann.do(f"help {lesson['name']}"))
        for part in lesson["parts"]:
            for words in (part["title"], part["text"], *map(" ".join, [part["marked"], *part["rows"]])):
                assert words in shown
    ev = flat(await ann.do("help expected value"))
    assert re.findall(r"(?:=|worth) (\d+\.\d\d)", ev) == ["0.82", "0.68", "18.49", "1.15"]
    assert "45 125 5,625" in ev and "Holding the pair is better, by 0.14" in ev


@pytest.mark.slow
async def test_every_term_on_the_page_is_explained_by_help(pub):
    ann, bob = await pub.call("ann"), await pub.browse("bob")
    for term in (await answer(bob, "lessons"))["glossary"]:
        for name in (term["title"], *term["also"]):
            if name.lower() not in pub.node.cardroom.variants:
                assert term["meaning"] in flat(await ann.do(f"help {name}")), name


@pytest.mark.slow
async def test_the_lesson_on_value_follows_a_changed_pay_table(pub):
    ann = await pub.call("ann")
    games = pub.node.arcade.games
    name, table = next(iter(games.items()))
    lines = [replace(line, pay_five=100) if line.code == "ST" else line for line in table.lines]
    games[name] = replace(table, lines=tuple(lines))
    ev = flat(await ann.do("help ev"))
    assert "800 / 47 / 5 = 3.40" in ev and "Holding four to a straight is better" in ev
