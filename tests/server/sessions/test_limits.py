"""Each limit, just under and just over. The addresses are labels: no socket is opened."""

import pytest
from twisted.logger import capturedLogs

from mesos.protocol.message import MAX_COMMAND_BYTES
from mesos.protocol.rates import Rate
from mesos.protocol.text import MAX_CHAT
from mesos.server.config import Limits
from tests.support.world import move_message

LIMITS = Limits()
STRANGER, ANOTHER = "192.0.2.1", "192.0.2.2"


def turned_away(player):
    return not player.open and player.last("ERROR")["code"]


def test_message_size(world):
    player = world.connect()
    for extra in 0, 1:
        player.write(b'{"type":"PING"}'.ljust(MAX_COMMAND_BYTES + extra))
    world.settle()
    assert player.types[1:] == ["PONG", "ERROR"]
    assert player.last("ERROR")["code"] == "TOO_LARGE"


def test_time_to_sign_in(world):
    slow, too_slow = world.connect(), world.connect()
    world.advance(LIMITS.sign_in_time - 0.1)
    slow.ask("AUTHENTICATE", nickname="Ada")
    world.advance(0.2)
    assert (turned_away(slow), turned_away(too_slow)) == (False, "TIMED_OUT")


def test_connections(make_world):
    world = make_world(limits=Limits(connections=3))
    players = [world.connect() for _ in range(4)]
    assert [turned_away(player) for player in players] == [False] * 3 + ["SERVER_FULL"]
    players[0].drop()
    assert world.connect().open


@pytest.mark.parametrize(
    ("address", "limited"),
    [
        (STRANGER, True),
        ("2001:db8::{:x}", True),
        ("::ffff:192.0.2.1", True),
        ("127.0.0.2", False),
        ("::1", False),
        ("::ffff:127.0.0.1", False),
    ],
)
def test_connections_from_one_address(world, address, limited):
    most = LIMITS.connections_per_address
    players = [world.connect(address.format(number + 1)) for number in range(most + 1)]
    assert [player.open for player in players] == [True] * most + [not limited]
    assert world.connect(ANOTHER).open


def test_lobbies(make_world):
    world = make_world(limits=Limits(lobbies=2))
    _, [ada] = world.lobby(["Ada"], players=2)
    world.lobby(["Bo"], players=2)
    cy = world.sign_in("Cy")
    assert cy.refused("CREATE_LOBBY", players=2) == "SERVER_FULL"
    assert cy.refused("QUICK_MATCH", players=2) == "SERVER_FULL"
    world.sign_in("Di").ask("CREATE_LOBBY", players=2, patience=60)
    ada.ask("LEAVE_LOBBY")
    cy.ask("CREATE_LOBBY", players=2)


def test_waiting_lobbies_by_address_even_after_their_founders_have_gone(make_world):
    world = make_world(limits=Limits(connections_per_address=2))
    founders = []
    for nickname in "Ada", "Bo":
        founders.append(world.sign_in(nickname, STRANGER))
        founders[-1].ask("CREATE_LOBBY", players=2, patience=60)
        founders[-1].drop()
    world.skip(3600)
    cy = world.sign_in("Cy", STRANGER)
    assert cy.refused("CREATE_LOBBY", players=2, patience=60) == "SERVER_FULL"
    world.sign_in("Di", ANOTHER).ask("CREATE_LOBBY", players=2, patience=60)
    world.rejoin(founders[0]).ask("LEAVE_LOBBY")
    cy.ask("CREATE_LOBBY", players=2, patience=60)


def test_bots(make_world):
    world = make_world(limits=Limits(bots=2))
    _, [ada] = world.lobby(["Ada"], players=3)
    ada.ask("FILL_WITH_BOTS")
    ada.ask("START_LOBBY")
    _, [bo] = world.lobby(["Bo"], players=2)
    assert bo.refused("ADD_BOT") == "SERVER_FULL"
    ada.ask("RESIGN")
    bo.ask("ADD_BOT")


def test_spectators(make_world):
    world = make_world(limits=Limits(spectators=2))
    match = world.match()[0].match
    replies = [world.sign_in(name).request("WATCH", match=match)["type"] for name in "XYZ"]
    assert replies == ["GAME_UPDATE", "GAME_UPDATE", "ERROR"]


def test_chat_length_and_rate(world):
    first, second = world.match()
    assert first.refused("SAY", text="x" * (MAX_CHAT + 1)) == "BAD_TEXT"
    for _ in range(LIMITS.chat.burst):
        first.ask("SAY", text="x" * MAX_CHAT)
    assert first.refused("SAY", text="one more") == "RATE_LIMITED"
    world.advance(LIMITS.chat.every)
    first.ask("SAY", text="and now?")
    assert len(second.heard("CHAT")) == LIMITS.chat.burst + 1


def test_failed_sign_ins_never_lock_out_the_right_token(world):
    ada = world.sign_in("Ada")
    codes = [
        world.connect(STRANGER).refused("AUTHENTICATE", nickname="Ada", token="guess")
        for _ in range(LIMITS.failed_sign_ins.burst + 1)
    ]
    assert codes == ["NICKNAME_TAKEN"] * LIMITS.failed_sign_ins.burst + ["RATE_LIMITED"]
    assert world.sign_in("Ada", STRANGER, token=ada.token).token == ada.token


def test_refused_messages(world):
    player = world.sign_in("Ada")
    for _ in range(LIMITS.refusals.burst):
        player.write(b"?")
    player.ask("PING")
    player.write(b"?")
    world.settle()
    assert turned_away(player) == "RATE_LIMITED"


def test_requests_by_address_never_hold_up_a_move(world):
    table = world.match()
    stranger = world.sign_in(table[0].nickname, STRANGER, token=table[0].token)
    for _ in range(LIMITS.requests.burst - 1):
        stranger.ask("GET_INVITATION")
    assert stranger.refused("GET_INVITATION") == "RATE_LIMITED"
    world.play([stranger, table[1]])
    assert stranger.heard("GAME_OVER")


def test_new_tables_by_address(world):
    stranger = world.sign_in("Ada", STRANGER)
    for _ in range(LIMITS.new_tables.burst):
        stranger.ask("CREATE_LOBBY", players=2)
        stranger.ask("LEAVE_LOBBY")
    assert stranger.refused("CREATE_LOBBY", players=2) == "RATE_LIMITED"


@pytest.mark.parametrize(("messages", "code"), [(15, False), (16, "RATE_LIMITED")])
def test_bytes_sent_while_an_answer_is_awaited(world, messages, code):
    player = world.connect()
    player.post("AUTHENTICATE", nickname="Ada")
    for _ in range(messages):
        player.write(b'{"type":"PING"}'.ljust(MAX_COMMAND_BYTES))
    world.settle()
    assert turned_away(player) == code


def test_a_club_fits_behind_one_address(world):
    club = [world.sign_in(f"Member {number}", STRANGER) for number in range(70)]
    for host, guest in zip(club[::2], club[1::2], strict=True):
        for member in host, guest:
            member.ask("LIST_LOBBIES")
            member.ask("LIST_SEATS")
        guest.ask("JOIN_LOBBY", lobby=host.ask("CREATE_LOBBY", players=2)["lobby"])
        host.ask("START_LOBBY")
    assert world.server.status()["matches"] == 35


@pytest.mark.parametrize("type_", ["PING", "PONG"])
def test_heartbeats_without_pause(world, type_):
    player = world.connect()
    for _ in range(LIMITS.heartbeats.burst):
        player.post(type_)
    world.settle()
    assert player.open
    player.post(type_)
    world.settle()
    assert turned_away(player) == "RATE_LIMITED"


def test_a_long_write_is_handled_a_little_at_a_time_and_in_order(world):
    player = world.sign_in("Ada")
    for number in range(100):
        player.post("PING", number)
    player.flush()
    assert len(player.heard("PONG")) == LIMITS.prompt.burst - 1  # Signing in counts too.
    world.settle()
    assert [message["id"] for message in player.inbox[2:]] == list(range(100))


def test_moves_and_other_players_do_not_wait_behind_a_stream_of_messages(world):
    first, second = world.match()
    for _ in range(2 * LIMITS.prompt.burst):
        first.ask("PING")
    flooder = world.sign_in("Sam")
    for _ in range(100):
        flooder.post("PING")
    for _ in range(2 * LIMITS.prompt.burst):  # No turn of the reactor, so no spare time.
        mover = first if first.to_move else second
        version = mover.update["version"]
        type_, payload = move_message(mover.update, mover.update["legal"][0])
        mover.post(type_, **payload)
        world.store.flush()
        for player in first, second, flooder:
            player.flush()
        assert mover.update["version"] == version + 1
    assert len(flooder.heard("PONG")) < LIMITS.prompt.burst


def test_a_stream_of_refused_moves_waits_for_spare_time(world):
    first, _ = world.match()
    world.advance(1)
    for _ in range(100):
        first.post("PASS", version=99)
    first.flush()
    assert len(first.heard("ERROR")) == 2


def test_watching_over_and_over_waits_its_turn_and_is_then_refused(world):
    world.match()
    sam = world.sign_in("Sam")
    for _ in range(240):
        sam.post("WATCH", match=1)
        sam.post("UNWATCH")
    sam.flush()
    assert len(sam.heard("WATCHING")) == 2
    world.settle()
    assert len(sam.heard("WATCHING")) == LIMITS.costly.burst
    assert "RATE_LIMITED" in [error["code"] for error in sam.heard("ERROR")]


def test_guessing_codes_is_slowed_but_listed_tables_stay_open(world):
    private, _ = world.lobby(["Ada"], players=2, private=True)
    listed, _ = world.lobby(["Bo"], players=2)
    guesser = world.sign_in("Cy", STRANGER)
    for _ in range(LIMITS.wrong_codes.burst):
        assert guesser.refused("JOIN_LOBBY", lobby="AAAAA") == "NOT_FOUND"
    assert guesser.refused("JOIN_LOBBY", lobby="AAAAA") == "RATE_LIMITED"
    assert guesser.refused("JOIN_LOBBY", lobby=private) == "RATE_LIMITED"
    guesser.ask("JOIN_LOBBY", lobby=listed)
    guesser.ask("LEAVE_LOBBY")
    world.advance(LIMITS.wrong_codes.every)
    guesser.ask("JOIN_LOBBY", lobby=private)


def test_refused_connections_do_not_fill_the_log(make_world):
    world = make_world(limits=Limits(connections=0))
    with capturedLogs() as events:
        for _ in range(LIMITS.log_lines.burst + 30):
            world.connect()
        world.advance(5)
    assert len(events) == LIMITS.log_lines.burst + 1
    assert events[-1]["count"] == 30


def test_an_address_that_floods_over_and_over_is_kept_out_for_a_while(make_world):
    world = make_world(limits=Limits(heartbeats=Rate(burst=1, every=1)))
    for _ in range(LIMITS.floods.burst):
        flooder = world.connect(STRANGER)
        flooder.post("PONG")
        flooder.post("PONG")
    assert turned_away(world.connect(STRANGER)) == "RATE_LIMITED"
    assert world.connect(ANOTHER).open
    world.advance(LIMITS.floods.every)
    assert world.connect(STRANGER).open
