from contextlib import suppress

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mesos.protocol import commands, updates
from mesos.protocol.codec import BadMessage, decode_command, decode_update, encode
from mesos.protocol.message import Ping
from mesos.protocol.reasons import Reason
from mesos.rules import apply_move, legal_moves, replay
from mesos.rules.foresight import forecasts
from mesos.rules.illegal import Illegal
from tests.protocol.mutations import mutated
from tests.support.games import random_record

STEPS = replay(random_record(3, seed=1, skips=0.1))
UPDATES = [
    updates.GameUpdate(version, step.position, legal_moves(step.position), step.events)
    for version, step in enumerate(STEPS)
]
COMMANDS = [
    commands.Authenticate(nickname="Ada", token="t", bot=True),
    commands.CreateLobby(players=3, clock=30, stand_in="hard"),
    commands.ChooseCard(card="hunter-1a", version=4),
    commands.GetRanking(players=2, offset=5),
]


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_come_back_as_they_were_sent(command):
    assert decode_command(encode(command, 7)) == (command, 7)


def test_every_position_of_a_game_comes_back_as_it_was_sent():
    assert [decode_update(encode(update))[0] for update in UPDATES] == UPDATES


@pytest.mark.parametrize(
    "data", [b'{"type":"PING"}', b'\xef\xbb\xbf{"type":"PING"}', b' {"type": "PING"} \r']
)
def test_a_command_as_people_type_it(data):
    assert decode_command(data) == (Ping(), None)


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (b"hello", "MALFORMED", "Not JSON"),
        (b"\xff\xfe", "MALFORMED", "UTF-8"),
        (b"[" * 5000, "MALFORMED", "Not JSON"),
        (b"[]", "MALFORMED", "JSON object"),
        (b'{"payload":{}}', "MALFORMED", "needs a type"),
        (b'{"type":"PING","id":true}', "MALFORMED", "An id"),
        (b'{"type":"PING","id":1e999}', "MALFORMED", "Not JSON"),
        (b'{"type":"PING","extra":1}', "MALFORMED", "only a type"),
        (b'{"type":"PING","payload":null}', "MALFORMED", "must be an object"),
        (b'{"type":"ping"}', "UNKNOWN_TYPE", "Did you mean PING?"),
        (b'{"type":"GAME_OVER"}', "UNKNOWN_TYPE", "no message"),
        (b'{"type":"MOVE"}', "UNKNOWN_TYPE", "no message"),
        (b'{"type":"SAY","payload":{"text":"\\ud800"}}', "MALFORMED", "Not JSON"),
        (b'{"type":"SAY","payload":{"text":null}}', "MALFORMED", "text must be a string"),
        (b'{"type":"SAY","payload":{"text":"a","to":"b"}}', "MALFORMED", "no field 'to'"),
        (b'{"type":"PASS"}', "MALFORMED", "version is missing"),
        (b'{"type":"PASS","payload":{"version":"3"}}', "MALFORMED", "whole number"),
        (b'{"type":"PASS","payload":{"version":true}}', "MALFORMED", "whole number"),
        (b'{"type":"PASS","payload":{"version":3.0}}', "MALFORMED", "whole number"),
        (b'{"type":"WATCH","payload":{"match":9223372036854775808}}', "MALFORMED", "too large"),
        (b'{"type":"QUICK_MATCH","payload":{"players":6}}', "MALFORMED", "from 2 to 5"),
        (b'{"type":"ADD_BOT","payload":{"level":"x"}}', "MALFORMED", "easy, normal, hard"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(data, code, cause):
    with pytest.raises(BadMessage) as refusal:
        decode_command(data)
    assert refusal.value.code == code
    assert cause in refusal.value.message


def test_a_refusal_keeps_the_id_where_it_could_be_read():
    with pytest.raises(BadMessage) as refusal:
        decode_command(b'{"type":"NOPE","id":"a1"}')
    assert refusal.value.id == "a1"


def test_clients_ignore_types_fields_and_events_that_they_do_not_know():
    assert decode_update(b'{"type":"NEWS","id":3}') == (None, 3)
    message = orjson.loads(encode(UPDATES[1]))
    message["more"] = message["payload"]["more"] = message["payload"]["state"]["more"] = 1
    message["payload"]["events"].append({"kind": "earthquake"})
    assert decode_update(orjson.dumps(message))[0] == UPDATES[1]


def test_clients_refuse_a_state_with_negative_food():
    with pytest.raises(BadMessage, match="not a position"):
        decode_update(encode(UPDATES[0]).replace(b'"food":2', b'"food":-7', 1))


def test_clients_are_given_no_control_characters():
    chat, _ = decode_update(encode(updates.Chat(nickname="A\x1b[2J", text="\x9b\u202e\n")))
    assert (chat.nickname, chat.text) == ("A\ufffd[2J", "\ufffd" * 3)


@settings(max_examples=300)
@given(st.binary(max_size=30) | st.sampled_from(COMMANDS).map(encode).flatmap(mutated))
def test_any_bytes_are_a_command_or_a_refusal(data):
    with suppress(BadMessage):
        command, id = decode_command(data)
        assert decode_command(encode(command, id)) == (command, id)


@settings(max_examples=300)
@given(st.sampled_from(range(len(UPDATES))).flatmap(lambda n: mutated(encode(UPDATES[n]))))
def test_the_rules_can_run_on_any_state_that_a_client_accepts(data):
    with suppress(BadMessage):
        update, _ = decode_update(data)
        if update is not None:
            forecasts(update.state)
            for move in legal_moves(update.state):
                assert apply_move(update.state, move)[1]


def test_an_update_may_be_read_from_a_line_of_text():
    assert decode_update(encode(UPDATES[3]).decode() + "\n")[0] == UPDATES[3]


def test_an_error_keeps_its_reason_and_details():
    error = updates.Error.of(Reason.NO_SUCH_SEAT.refusal(match=7))
    refusal = decode_update(encode(error))[0].refusal()
    assert (refusal.code, refusal.reason) == ("NOT_FOUND", "no_such_seat")
    assert refusal.details == {"match": 7}
    assert str(refusal) == "You have no seat in an unfinished match 7."


def test_no_reason_has_the_name_of_a_reason_against_a_move():
    assert Reason.__members__.keys().isdisjoint(Illegal.__members__)


def test_a_command_leaves_out_its_defaults():
    assert orjson.loads(encode(commands.CreateLobby(players=2)))["payload"] == {"players": 2}


@pytest.mark.parametrize(
    "settings", [{"patience": 0}, {"patience": 14 * 86400 + 1}, {"patience": 9, "clock": 9}]
)
def test_patience_has_bounds_and_excludes_a_clock(settings):
    with pytest.raises(BadMessage, match="patience"):
        decode_command(orjson.dumps({"type": "CREATE_LOBBY", "payload": {"players": 2} | settings}))
