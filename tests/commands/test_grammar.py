import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands.grammar import Chat, Command, Grammar, Misfit
from commands.slots import Picks
from commands.spelling import one_typo
from commands.verb import Form, Verb
from door.cards.card import parse_cards


async def run(*args):
    """The grammar only hands this back."""


def verb(name, *patterns, **options):
    return Verb(name, "topic", "summary", tuple(Form(pattern, run) for pattern in patterns), **options)


VERBS = (
    verb("BET", "<chips>"),
    verb("CALL", "[<chips>]", aliases=("SEE",)),
    verb("RAISE", "[BY] <chips>", "TO <chips>"),
    verb("ALLIN", "", aliases=("ALL IN",)),
    verb("FOLD", ""),
    verb("DISCARD", "[<cards>]"),
    verb("STAND", "[PAT]"),
    verb("HOLD", "", "<cards>"),
    verb("START", "[<game>] [<chips>]"),
    verb("JOIN", "", "ALL", "[TABLE] <table> [<chips>]"),
    verb("DEALER", "OFF", "ON", "<name>"),
    verb("LIMIT", "<min> <max>", "FIXED <small> <big>", "POT"),
    verb("WILD", "[<wilds>]"),
    verb("HELP", "[<verb>]"),
    verb("SAY", "<text>"),
    verb("WHISPER", "<name> <text>", aliases=("MSG",)),
    verb("ME", "<text>", slash_only=True),
)
GRAMMAR = Grammar(VERBS)
GAMES = {"draw", "vegas", "stud7"}


def parse(line):
    return GRAMMAR.parse(line, GAMES)


@pytest.mark.parametrize(
    ("line", "name", "args", "table"),
    [
        ("/bet 10", "BET", (10,), None),
        ("POKER 2 BET 10", "BET", (10,), 2),
        ("poker bet 10", "BET", (10,), None),
        ("/poker 2 bet 10", "BET", (10,), 2),
        ("/2 bet 5", "BET", (5,), 2),
        ("  Bet\t1,000 ", "BET", (1000,), None),
        ("2 raise 5", "RAISE", (5,), 2),
        ("RAISE BY 5", "RAISE", (5,), None),
        ("CALL", "CALL", (None,), None),
        ("CALL 4,", "CALL", (4,), None),
        ("see", "CALL", (None,), None),
        ("FOLD.", "FOLD", (), None),
        ("ALL IN", "ALLIN", (), None),
        ("poker all in", "ALLIN", (), None),
        ("3 all-in", "ALLIN", (), 3),
        ("STAND PAT", "STAND", (), None),
        ("JOIN TABLE 1", "JOIN", (1, None), None),
        ("join 1 50", "JOIN", (1, 50), None),
        ("start", "START", (None, None), None),
        ("start 50", "START", (None, 50), None),
        ("start VEGAS", "START", ("vegas", None), None),
        ("start stud7 50", "START", ("stud7", 50), None),
        ("limit fixed 2 4", "LIMIT", (2, 4), None),
        ("discard", "DISCARD", (None,), None),
        ("discard 1 2", "DISCARD", (Picks((1, 2), ()),), None),
        ("discard 12", "DISCARD", (Picks((1, 2), ()),), None),
        ("discard 1,2.", "DISCARD", (Picks((1, 2), ()),), None),
        ("discard 1 1 6", "DISCARD", (Picks((1, 1, 6), ()),), None),
        ("discard 7c Kd", "DISCARD", (Picks((), parse_cards("7c Kd")),), None),
        ("discard 1 1d", "DISCARD", (Picks((1,), parse_cards("Td")),), None),
        ("wild 2 Js", "WILD", (frozenset(parse_cards("2c 2d 2h 2s Js")),), None),
        ("help see", "HELP", (VERBS[1],), None),
        ("help /all in", "HELP", (VERBS[3],), None),
        ("dealer Bob", "DEALER", ("Bob",), None),
        ("/dealer carol", "DEALER", ("carol",), None),
        ("say  Fold,  Bob.", "SAY", ("Fold,  Bob.",), None),
        ("say .", "SAY", (".",), None),
        ("poker 2 say 2 say", "SAY", ("2 say",), 2),
        ("whisper bob bet 10.", "WHISPER", ("bob", "bet 10."), None),
        ("/ msg carol hi", "WHISPER", ("carol", "hi"), None),
        ("/me waves", "ME", ("waves",), None),
    ],
)
def test_commands(line, name, args, table):
    command = parse(line)
    assert isinstance(command, Command)
    assert (command.verb.name, command.args, command.table) == (name, args, table)


@pytest.mark.parametrize(
    ("line", "pattern"), [("raise to 9", "TO <chips>"), ("raise 9", "[BY] <chips>"), ("/dealer off", "OFF")]
)
def test_the_first_form_that_fits_wins(line, pattern):
    assert parse(line).form.pattern == pattern


@pytest.mark.parametrize(
    "line",
    [
        *("call me later", "hold on", "poker anyone?", "me too", "me", "poker", "hello", "12", "d", "..."),
        *("2 more players?", "2 call me later", "all in good time", "all", "raise to the occasion"),
    ],
)
def test_chat(line):
    assert parse(line) == Chat(line)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("raise", "RAISE needs a number of chips."),
        ("raise to", "RAISE needs a number of chips."),
        ("limit 5", "LIMIT needs the greatest amount."),
        ("say", "SAY needs some text."),
        ("bet 1o", '"1o" is not a whole number.'),
        ("bet l0", '"l0" is not a whole number.'),
        ("2 raise by 1oo", '"1oo" is not a whole number.'),
        ("BET -5", "minus sign"),
        ("BET 1e9", "not a whole number"),
        ("bet 1.5", "not a whole number"),
        ("bet 1,00", "not a whole number"),
        ("bet \u0665\u0665", "not a whole number"),
        ("bet Ks", "not a whole number"),
        ("/bet lots", "not a whole number"),
        ("poker bet lots", "not a whole number"),
        ("bet " + "9" * 5000, "is too large"),
        ("RAISE 4-20", "is a range"),
        ("bet 10 please", 'no place for "please"'),
        ("fold 2", 'no place for "2"'),
        ("discard Ks 9h 5x", "'5x' is not a card"),
        ("discard Kx", "'Kx' is not a card"),
        ("/discard ,", "names no card"),
        ("wild 2 Z", "not a rank or a card"),
        ("start vegsa", 'There is no game "vegsa". Did you mean vegas?'),
        ("start vegsa 100", "Did you mean vegas?"),
        ("start 1oo", "not a whole number"),
        ("/start chess", "The games are draw, stud7, vegas."),
        ("stand pta", 'STAND expects PAT, not "pta".'),
        ("join tabel 1", "TABLE"),
        ("help riase", "Did you mean /RAISE?"),
    ],
    ids=lambda text: text[:30],
)
def test_a_near_miss_gets_its_cause_and_the_usage(line, cause):
    misfit = parse(line)
    assert isinstance(misfit, Misfit)
    assert cause in misfit.message
    assert misfit.message.endswith(f"Usage: {misfit.verb.usage}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/riase 5", 'There is no command "riase". Did you mean /RAISE?'),
        ("poker 2 flod", 'There is no command "flod". Did you mean /FOLD?'),
        ("/xyzzy", 'There is no command "xyzzy". HELP lists the commands.'),
        ("/", "A command must follow the slash. HELP lists the commands."),
        ("poker 2", "A command must follow the table number. HELP lists the commands."),
    ],
)
def test_a_marked_line_is_never_chat(line, message):
    assert parse(line) == Misfit(message, None)


@pytest.mark.parametrize(
    "extra", [(), (verb("PASSWORD", ""),), (verb("PASSWORD", "<text>", "", slash_only=True),)]
)
@pytest.mark.parametrize(
    "line", ["password hunter2", "PASSWORD: hunter2", "/password=hunter2", "2 Password 7 hunter2"]
)
def test_a_password_is_neither_sent_nor_quoted(extra, line):
    misfit = Grammar(VERBS + extra).parse(line, GAMES)
    assert isinstance(misfit, Misfit)
    assert "hunter2" not in misfit.message


def test_a_blank_line_means_nothing():
    assert parse("") is parse(" \t") is None


def test_usage_is_built_from_the_patterns():
    assert GRAMMAR.find("Raise").usage == "RAISE [BY] chips, or RAISE TO chips"
    assert GRAMMAR.find("/me").usage == "/ME text"
    assert GRAMMAR.find("all in").usage == "ALLIN"
    assert GRAMMAR.find("dealer").usage == "DEALER OFF, DEALER ON, or DEALER name"
    assert GRAMMAR.find("nothing") is None


@pytest.mark.parametrize(
    "bad", [verb("X", "<nope>"), verb("X", "[<chips>"), verb("X", "<text> <chips>"), verb("see", "")]
)
def test_a_faulty_declaration_fails_at_once(bad):
    with pytest.raises(ValueError):
        Grammar((*VERBS, bad))


def test_one_typo():
    assert all(one_typo(typed, "vegas") for typed in ("vegsa", "evgas", "vega", "egas", "vvegas", "vexas"))
    assert not any(one_typo(typed, "vegas") for typed in ("vegas", "veg", "evgsa", "sagev", "vxxas", ""))


WORDS = st.sampled_from(
    [
        *(known.name for known in VERBS),
        *("poker", "all", "in", "to", "by", "table", "fixed", "bob", "draw", "Ks", "O", "password"),
        *("1", "12", "1,000", "-5", "9" * 30, "\u00b2", ".", ",", "/", "\x1b[2J"),
    ]
)


@settings(derandomize=True, max_examples=1000, deadline=None)
@given(
    st.sampled_from(["", "/"]),
    st.lists(st.one_of(WORDS, WORDS, st.text(max_size=6)), max_size=5).map(" ".join),
    st.sampled_from(["", "."]),
)
def test_any_line_has_a_meaning(slash, text, stop):
    line = slash + text + stop
    match parse(line):
        case Command(form=form, args=args):
            assert len(args) == form.pattern.count("<")
        case Chat(said):
            assert said == line.strip()
            assert not said.lower().startswith(("/", "password"))
        case Misfit(message):
            assert message.isprintable() and len(message) < 300
        case None:
            assert not line.strip()


@pytest.mark.parametrize(
    ("line", "args"), [("dealer bbo", ("bbo",)), ("whisper carol I have aces", ("carol", "I have aces"))]
)
def test_a_line_for_one_person_is_a_command_whoever_it_names(line, args):
    assert GRAMMAR.parse(line, GAMES).args == args
