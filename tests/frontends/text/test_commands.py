import re
from errno import ENOSPC
from io import StringIO

import pytest
from twisted.internet.defer import CancelledError, succeed
from twisted.internet.task import Clock
from zope.interface.verify import verifyObject

from mesos.frontends.text.consoles.plain import PlainConsole
from mesos.frontends.text.main_loop import (
    SCRIPT_GIVES_UP_AFTER,
    InputEnded,
    join_server,
    make_shell,
    take_commands,
)
from mesos.frontends.text.render.labels import move_labels
from mesos.frontends.text.render.lines import text_of
from mesos.frontends.text.render.screen import Screen
from mesos.frontends.text.shell import IConsole
from mesos.protocol.converter import STRICT
from mesos.protocol.link_faults import DialError, LinkFault
from mesos.rules import replay
from tests.frontends.text.script import Script
from tests.support.clients import finish, make_client
from tests.support.games import random_record
from tests.support.scripted_server import Puppet


def test_a_table_is_set_up_and_played_by_scripts_written_beforehand(rig, script):
    ada, bo = script(rig.sign_in("Ada")), script(rig.sign_in("Bo"))
    assert verifyObject(IConsole, ada.console)
    ada.type("  CREATE  3 Clock 90s ", "bot HARD", "wait full", "start", *["any"] * 21, "wait end")
    assert "Table" in ada.printed
    assert ada.client.model.place == "lobby"
    bo.type("# a comment", "join", *["any"] * 21, "wait end", "ranking", None)
    assert ada.client.model.result.ending == "played"
    assert bo.ended.called
    assert "Best 3-player practice scores: 1 to 2 of 2" in bo.printed
    assert re.search(r"^Total +−?\d+ +−?\d+ +−?\d+$", bo.printed, re.MULTILINE)
    assert "Round 10/10" in ada.type("board")
    ada.type("rematch")
    assert ada.client.model.lobby.bots == {"Flint (bot)": "hard"}
    assert "Ada offers a rematch." in bo.printed


def test_a_move_waits_for_the_turn_and_holds_back_what_follows(rig, script):
    first, second = map(script, rig.match())
    assert "too early" not in second.type("c", "say too early", None)
    assert not second.ended.called
    assert "too early" in first.type("b")
    assert first.client.model.match.position.track == {"B": 0, "C": 1}
    assert second.ended.called


def test_picks_are_planned_undone_and_confirmed_by_label(rig, script):
    ada, bo = map(script, rig.match())
    ada.type("e"), bo.type("f")
    match = ada.client.model.match
    upper, *_, lower = move_labels(match, match.legal)
    cards = [match.legal[0], match.legal[-1]]
    assert "Add one of l1" in ada.type(upper.upper())
    assert "already chosen" in ada.type(upper)
    assert "ok confirms" in ada.type("l1")
    assert match.version == 2
    ada.type("undo", f"{lower} ok")
    assert list(match.position.tribes[0].cards) == cards
    assert f"has taken {upper}" in bo.type(upper)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("forcast", "Did you mean forecast?"),
        ("led", "Did you mean ledger?"),
        ("3", "u1 is upper"),
        ("take 3", "u1 is upper"),
        ("Upper 99", "There is no u99 in the upper row."),
        ("hello there", "To chat: say TEXT."),
        ("unmute bo", "Nobody is muted."),
        ("u99", "There is no u99 in the upper row."),
        ("l1", "choose an offer tile"),
        ("g", "not in play with 2 players"),
        ("b c", "no pick left"),
        ("ok", "No pick is waiting"),
        ("tribe zed", "not 'zed'"),
        ("ranking 9", "from 2 to 5"),
        ("ranking ²", "Choose practice"),
        ("coming 0", "from 1 to 3"),
        ("score now", "nothing after it"),
        ("resign", "resign yes"),
        ("save", "finished match"),
        ("say " + "x" * 2000, "at most 1000"),
        ("\x1b[2J", "There is no command"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_mistake_is_explained_and_changes_nothing(rig, script, typed, answer):
    ada, _ = map(script, rig.match())
    assert answer in ada.type(typed)
    assert (ada.client.model.match.version, ada.client.model.place) == (0, "playing")


def test_every_command_answers_in_every_place(rig, script):
    leaving = {"quit", "wait", "any", "create", "leave", "start", "rematch", "reconnect", "watch"}
    waiting = {"take", "moves", "hint"}

    def try_all(player, but=frozenset()):
        for command in player.shell.commands:
            if command.name not in leaving | but:
                assert player.type(command.name), command.name
            assert command.summary in player.type(f"help {command.name}")

    cy = script(rig.sign_in("Cy"))
    try_all(cy)
    cy.type("create 5")
    try_all(cy, but=waiting)
    cy.type("leave")
    clients = rig.match()
    rig.play(clients, turns=20)
    cy.type("watch")
    assert cy.client.model.place == "watching"
    try_all(cy)
    ada = script(rig.mover(clients))
    try_all(ada)
    rig.play(clients)
    try_all(ada)


def test_a_script_waits_out_a_lost_link_but_not_for_ever(rig, script):
    ada = script(rig.client())
    rig.run(ada.client.connect("localhost", "tcp", "Ada"))
    rig.drop(ada.client)
    assert "Online" not in ada.type("who")
    rig.advance(1)
    assert "Online" in ada.printed
    rig.dialers[ada.client].error = DialError(LinkFault.NO_LOCAL_SERVER, address="here")
    rig.drop(ada.client)
    ada.type("who", None)
    rig.advance(SCRIPT_GIVES_UP_AFTER + 10)
    failures = []
    ada.ended.addErrback(lambda failure: failures.append(str(failure.value)))
    assert failures == ["The server has not come back."]


def test_an_interrupt_ends_a_waiting_script(rig, script):
    _, second = map(script, rig.match())
    second.type("wait", "score")
    failures = []
    second.ended.addErrback(lambda failure: failures.append(failure.type))
    second.ended.cancel()
    assert failures == [CancelledError]
    assert "Error" not in second.printed
    assert "Score if it ended now" not in second.printed


def test_output_that_cannot_be_written_ends_a_script(rig):
    class FullDisk(StringIO):
        def write(self, text):
            raise OSError(ENOSPC, "No space left on device")

    client = rig.sign_in("Ada")
    console = PlainConsole(rig.clock, client, lambda: succeed("rules"), FullDisk(), scripted=True)
    rig.run(take_commands(rig.clock, make_shell(client, console)))
    assert console.write_error.errno == ENOSPC


def test_a_person_who_ends_the_input_at_a_question_is_asked_no_more(rig):
    client, answers, output = rig.client(), ["localhost", None], StringIO()
    console = PlainConsole(
        rig.clock, client, lambda: succeed(answers.pop(0)), output, scripted=False
    )
    with pytest.raises(InputEnded):
        rig.run(join_server(make_shell(client, console), None, None, None))
    assert output.getvalue().endswith("Transport, tcp or pb [tcp]:\n")


def test_chat_can_be_muted(rig, script):
    ada, bo = map(script, rig.match())
    bo.type("say one")
    ada.type(f"mute {bo.client.model.nickname.lower()}")
    bo.type("say two")
    ada.type("unmute")
    bo.type("say three")
    assert re.findall(r"> (\w+)", ada.printed) == ["one", "three"]


def test_lists_come_in_pages(rig, script):
    for number in range(16):
        rig.world.sign_in(f"Guest {number}")
    ada = script(rig.sign_in("Ada"))
    assert "1 to 15 of 17" in ada.type("who")
    assert "16 to 17 of 17" in ada.type("more")
    assert "no further page" in ada.type("more")


def test_a_quick_match_offers_bots_after_a_wait(rig, script):
    ada = script(rig.sign_in("Ada"))
    ada.type("quick 2")
    rig.advance(rig.world.config.quick_wait)
    assert "Bots can fill the table" in ada.printed
    assert "Your turn" in ada.type("fill easy")


def test_a_rematch_with_only_bots_starts_at_once(rig, script):
    ada = script(rig.sign_in("Ada"))
    ada.type("create 2", "fill", "start", "resign yes", "rematch")
    assert (ada.client.model.place, ada.client.model.match.id) == ("playing", 2)


def test_a_player_who_returns_alone_is_told_and_may_abandon(rig, script):
    clients = rig.match()
    for client in clients:
        rig.run(client.disconnect())
    rig.world.crash()
    ada = script(rig.client())
    rig.run(ada.client.connect("localhost", "tcp", clients[0].model.nickname))
    assert ada.client.model.match.paused
    assert "The match is paused" in ada.printed
    assert "abandoned, with no result" in ada.type("abandon")


def test_completion_offers_what_fits(rig, script):
    ada, _ = map(script, rig.match())
    assert ada.shell.completions("")[:4] == ["B", "C", "E", "F"]
    assert ada.shell.completions("FO") == ["forecast"]
    assert ada.shell.completions("tribe a") == ["Ada"]


def test_a_broken_servers_control_characters_and_nonsense_are_never_printed():
    bad = "\x1b[2J\x07\x9b\r\n\u202e"
    clock, server = Clock(), Puppet()
    client = make_client(clock, server)
    ada, screen = Script(clock, client), Screen(client)
    finish(client.connect("example.org", "tcp", "Ada"), lambda: server.admit(bad))
    settings = {"players": 2}
    state = STRICT.unstructure(replay(random_record(2, seed=0))[0].position)
    state["players"][0]["nickname"] = bad
    events = [
        {"kind": "take", "seat": 7},
        {"kind": "take", "seat": 0},
        {"kind": "era", "number": 9},
    ]
    sheet = [{"cause": bad, "prestige": 1, "card": bad}]
    result = {"nickname": bad, "prestige": 1, "food": 1, "place": 1, "sheet": sheet}
    introduction = {"match": 1, "seat": 0, "settings": settings, "practice": False, "bots": {}}
    shown = ""
    for scene, type_, payload in [
        (
            "tables",
            "LOBBY_LIST",
            {"lobbies": [{"lobby": bad, "players": 2, "members": [bad]}], "total": 1},
        ),
        (
            "lobby",
            "LOBBY",
            {"lobby": bad, "host": bad, "members": [bad], "settings": settings, "bots": {}},
        ),
        ("lobby", "CHAT", {"nickname": bad, "text": bad * 5000}),
        ("lobby", "ERROR", {"code": bad, "message": bad}),
        ("board", "GAME_STARTED", introduction | {"history": [events]}),
        ("board", "GAME_UPDATE", {"version": 0, "state": state, "legal": [bad], "events": []}),
        ("board", "GAME_UPDATE", {"version": 9, "state": state, "legal": [], "events": events}),
        ("board", "GAME_UPDATE", {"version": 1, "state": bad}),
        ("board", "PRESENCE", {"status": "playing", "away": [{"seat": 9}], "paused": False}),
        (
            "result",
            "GAME_OVER",
            {"match": 1, "ending": "played", "practice": False, "standings": [result]},
        ),
    ]:
        server.say(type_, **payload)
        screen.scene = scene
        shown += "".join(map(text_of, screen.lines(80, 23)))
    server.receiver.lost(LinkFault.LOST)
    ada.console.present("board")
    assert "wins with 1 prestige" in shown
    assert "Upper row" in shown
    assert not re.search("[\x00-\x1f\x7f-\x9f\u202e]", shown + ada.printed.replace("\n", ""))
