import pytest
from twisted.logger import capturedLogs
from zope.interface.verify import verifyObject

from mesos.protocol.interfaces import IConnection, IServer
from mesos.server.session import IController
from tests.support.world import Player


def test_the_server_and_every_phase_keep_their_interfaces(world):
    verifyObject(IServer, world.server)
    playing, _ = world.match()
    _, [waiting] = world.lobby(["Cy"], players=2)
    idle, watching = world.sign_in("Di"), world.sign_in("Ed")
    watching.ask("WATCH", match=playing.match)
    for player in playing, waiting, idle, watching:
        verifyObject(IConnection, player.connection)
        verifyObject(IController, player.connection.session.controller)


def test_hello_names_the_same_server_after_a_restart(world):
    hello = world.connect().last("HELLO")
    world.crash()
    assert world.connect().inbox == [{"type": "HELLO", "payload": hello}]


def test_signing_in_comes_first_and_only_once(world):
    player = world.connect()
    assert player.refused("LIST_LOBBIES") == "WRONG_PHASE"
    assert player.request("PING")["type"] == "PONG"
    player.ask("AUTHENTICATE", nickname="Ada")
    assert player.refused("AUTHENTICATE", nickname="Bo") == "WRONG_PHASE"


def test_requests_sent_without_waiting_are_answered_in_order_with_ok_only_for_ids(world):
    player = world.connect()
    player.post("AUTHENTICATE", 0, nickname="Ada")
    player.post("CREATE_LOBBY", players=2)
    player.post("LEAVE_LOBBY")
    player.write(b"nonsense")
    player.post("LOGOUT", "bye")
    world.settle()
    assert [(message["type"], message.get("id")) for message in player.inbox[1:]] == [
        ("AUTHENTICATION_RESULT", 0),
        ("LOBBY", None),
        ("ERROR", None),
        ("OK", "bye"),
    ]


@pytest.mark.parametrize("nickname", ["Zoë", " zoe\u0308 ", "ZOË", "Ｚｏë"])
@pytest.mark.parametrize("token", [None, "0" * 40])
def test_a_seat_is_not_taken_by_name(world, nickname, token):
    for player in world.match(nicknames=["Zoë", "Bo"]):
        player.drop()
    assert world.connect().refused("AUTHENTICATE", nickname=nickname, token=token) == (
        "NICKNAME_TAKEN"
    )


def test_a_nickname_with_no_seat_or_result_is_freed_with_its_connection(world):
    ada = world.sign_in("Ada")
    assert world.connect().refused("AUTHENTICATE", nickname="ada") == "NICKNAME_TAKEN"
    ada.drop()
    assert world.rejoin(ada).token != ada.token


def test_a_nickname_with_a_result_stays_its_owners(world):
    first, _ = world.match()
    first.ask("RESIGN")
    world.crash()
    assert world.connect().refused("AUTHENTICATE", nickname=first.nickname) == "NICKNAME_TAKEN"
    assert world.rejoin(first).token == first.token


def test_the_right_token_replaces_an_older_connection_and_the_table_never_knows(world):
    first, second = world.match()
    heard = len(second.inbox)
    again = world.rejoin(first)
    assert (first.types[-1], first.open) == ("REPLACED", False)
    assert len(second.inbox) == heard
    again.move()


def test_a_new_connection_keeps_the_seat_in_a_lobby(world):
    code, [ada] = world.lobby(["Ada"], players=2)
    assert world.rejoin(ada).last("LOBBY")["lobby"] == code


def test_of_many_who_claim_one_nickname_at_once_one_gets_it(world):
    claimants = [Player(world) for _ in range(600)]
    for claimant in claimants:
        claimant.post("AUTHENTICATE", nickname="Ada")
    world.settle()
    assert [claimant.types[-1] for claimant in claimants] == (
        ["AUTHENTICATION_RESULT"] + ["ERROR"] * 599
    )


def test_a_long_run_of_requests_that_are_refused_at_once_is_answered_in_full(world):
    world.sign_in("Ada")
    player = world.connect()
    player.post("AUTHENTICATE", nickname="Bo")
    player.post("LOGOUT")
    for number in range(450):
        player.post("AUTHENTICATE", number, nickname="Ada")
    world.settle()
    assert [message["id"] for message in player.inbox[2:]] == list(range(450))


def test_a_client_that_has_finished_sending_still_gets_its_answers(world):
    player = world.connect()
    player.post("AUTHENTICATE", nickname="Ada")
    player.post("GET_RATINGS")
    player.connection.input_ended()
    world.settle()
    assert (player.types[1:], player.open) == (["AUTHENTICATION_RESULT", "RATINGS"], False)


def test_a_nickname_freed_by_an_abandoned_match_brings_a_stranger_nothing(world):
    table = world.match(private=True, hints=True)
    world.crash()
    world.rejoin(table[0]).ask("ABANDON")
    world.advance(world.config.keep_finished)
    stranger = world.sign_in(table[1].nickname)
    assert not stranger.heard("GAME_OVER")
    assert stranger.refused("GET_RECORD", match=table[1].match) == "NOT_FOUND"


def test_a_token_that_cannot_be_stored_is_not_given_out(world):
    world.store.fail_writes = True
    assert world.connect().refused("AUTHENTICATE", nickname="Ada") == "STORAGE_FAILED"
    assert world.server.status()["players"] == 0


def test_a_token_reaches_neither_the_log_nor_the_disk(world):
    with capturedLogs() as events:
        first, _ = world.match()
        world.rejoin(first)
    assert events and first.token not in repr(events)
    files = b"".join(path.read_bytes() for path in world.path.parent.glob(f"{world.path.name}*"))
    assert first.nickname.encode() in files
    assert first.token.encode() not in files


def test_the_host_frees_a_nickname_and_its_seat_goes_with_it(world):
    first, _ = world.match()
    freed = world.server.free_nickname(first.nickname.upper())
    world.settle()
    assert freed.result is True
    again = world.sign_in(first.nickname)
    assert (again.match, again.seat) == (first.match, 0)
    assert world.connect().refused("AUTHENTICATE", nickname=first.nickname, token=first.token)


@pytest.mark.parametrize("live", [True, False])
def test_the_host_closes_a_match(world, live):
    first, _ = world.match()
    if not live:
        world.crash()
    closed, missing = world.server.close_match(first.match), world.server.close_match(99)
    world.settle()
    assert (closed.result, missing.result) == (True, False)
    assert bool(first.heard("GAME_OVER")) == live
    assert world.rejoin(first).match is None


def test_a_fault_in_one_request_tells_the_peer_nothing(world, monkeypatch, logged_errors):
    first, second = world.match()
    with monkeypatch.context() as patch:
        patch.setattr("mesos.server.match.game.play", lambda *_: {}["/secret/path"])
        error = first.request("MOVE_TOTEM", tile="B", version=0)["payload"]
    assert error == {
        "code": "INTERNAL",
        "message": "The server could not do that.",
        "reason": "internal",
        "details": {},
    }
    assert logged_errors.pop()["log_failure"].check(KeyError)
    first.move()
    assert second.update["version"] == 1
