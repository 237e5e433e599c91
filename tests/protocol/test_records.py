from contextlib import suppress

import orjson
import pytest
from hypothesis import given, settings

from mesos.protocol.records import MAX_RECORD_BYTES, decode_record, encode_record
from mesos.rules import BadRecord, replay, standings
from tests.protocol.mutations import mutated
from tests.support.games import random_record

RECORD = random_record(3, seed=2)
DATA = encode_record(RECORD)
FIELDS = orjson.loads(DATA)


def test_a_record_has_only_the_fields_that_it_needs():
    assert list(FIELDS) == ["format", "players", "deck", "buildings", "moves"]


@pytest.mark.parametrize(
    "data",
    [
        DATA,
        b"\xef\xbb\xbf" + DATA,
        orjson.dumps(FIELDS, option=orjson.OPT_INDENT_2).replace(b"\n", b"\r\n"),
        orjson.dumps(FIELDS | {"moves": [f" {move.swapcase()} " for move in RECORD.moves]}),
        orjson.dumps(FIELDS | {"comment": "a good game"}),
        DATA.ljust(MAX_RECORD_BYTES),
    ],
    ids=["clean", "byte-order mark", "CRLF", "case and spaces", "extra field", "largest"],
)
def test_a_record_as_people_save_it_reads_the_same(data):
    assert decode_record(data) == RECORD


@pytest.mark.parametrize(
    ("data", "cause"),
    [(DATA.decode().encode("utf-16"), "UTF-8"), (DATA.ljust(MAX_RECORD_BYTES + 1), "256 KiB")],
    ids=["UTF-16", "too large"],
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(BadRecord, match=cause):
        decode_record(data)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format 2 is unknown"),
        ({"players": ["Ada"]}, "2 to 5, not 1"),
        ({"players": "Ada"}, r'players must have the form \["Ada", "Bo"\]'),
        ({"deck": RECORD.deck[1:]}, "is missing"),
        ({"deck": RECORD.deck + RECORD.deck[:1]}, "is there twice"),
        ({"deck": RECORD.deck[::-1]}, "card 1 .* is out of place"),
        ({"buildings": RECORD.buildings[::-1]}, "not a building of era 1"),
        ({"moves": ["B", "B"]}, r"move 2 \('B'\): Tile B is taken by Ada"),
        ({"moves": [*RECORD.moves, "pass"]}, "The game is over"),
        ({"resigned": [1, 1]}, "different seats"),
        ({"resigned": [3]}, "from 0 to 2"),
        ({"forfeit_winner": 0}, "played to its end"),
    ],
)
def test_a_bad_record_names_the_cause(change, cause):
    with pytest.raises(BadRecord, match=cause):
        replay(decode_record(orjson.dumps(FIELDS | change)))


@settings(max_examples=200)
@given(mutated(DATA))
def test_any_damage_gives_a_game_or_a_refusal(data):
    with suppress(BadRecord):
        record = decode_record(data)
        places = standings(replay(record)[-1].position, record.resigned, record.forfeit_winner)
        assert min(standing.place for standing in places) == 1
