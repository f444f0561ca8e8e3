import pytest

from door.games.contract import Player
from door.games.tournament import events as ev
from door.screen.table_lines import Reader
from door.screen.tournament._words import ordinal, prizes_text
from door.screen.tournament.front import TOURNAMENT

FIELD = [Player(number, f"p{number}") for number in range(1, 1001)]


def told(events):
    return [text for event in events if (text := TOURNAMENT.tell(event, Reader(777, -1)))]


def test_a_thousand_entrants_dont_flood_a_reader_who_still_hears_their_own_news():
    entries = told(ev.Registered(player, 100, player.id) for player in FIELD)
    finishes = told(ev.Finished(player, player.id, 0) for player in FIELD)
    assert len(entries) < 60 and len(finishes) < 60
    assert "You register for tournament 1, for 100 chips. It has 777 entrants." in entries
    assert {"p777 finishes 777th in tournament 1.", "p3 finishes 3rd in tournament 1."} <= set(finishes)
    assert prizes_text(range(143, 0, -1)).endswith("8th 136, down to 143rd 1")


@pytest.mark.parametrize(
    "words", ["1st", "2nd", "3rd", "4th", "11th", "12th", "13th", "21st", "112th", "122nd"]
)
def test_places(words):
    assert ordinal(int(words[:-2])) == words
