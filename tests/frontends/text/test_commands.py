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
from mesos.frontends.text.render.lines import text_of
from mesos.frontends.text.render.screen import Screen
from mesos.frontends.text.shell import IConsole
from mesos.presentation.prose.labels import move_labels
from mesos.presentation.words.refusals import explain
from mesos.protocol.converter import STRICT
from mesos.protocol.link_faults import DialError, LinkFault
from mesos.rules import replay
from tests.frontends.text.script import Script
from tests.support.clients import finish
from tests.support.games import random_record
from tests.support.presenters import make_desktop, text
from tests.support.scripted_server import Puppet


def test_a_table_is_set_up_and_played_by_scripts_written_beforehand(club, script):
    ada, bo = script(club.sign_in("Ada")), script(club.sign_in("Bo"))
    assert verifyObject(IConsole, ada.console)
    ada.type("  CREATE  3 Clock 90s ", "bot HARD", "wait full", "start", *["any"] * 21, "wait end")
    assert "Table" in ada.printed
    assert ada.model.place == "lobby"
    bo.type("# a comment", "join", *["any"] * 21, "wait end", "ranking", None)
    assert ada.model.result.ending == "played"
    assert bo.ended.called
    assert re.search(r"Best 3-player practice scores\n(.*\n){3}1 to 2 of 2", bo.printed)
    assert re.search(r"^Total +−?\d+ +−?\d+ +−?\d+$", bo.printed, re.MULTILINE)
    assert "Round 10/10" in ada.type("board")
    ada.type("rematch")
    assert ada.model.lobby.bots == {"Flint (bot)": "hard"}
    assert "Ada offers a rematch." in bo.printed


def test_a_move_waits_for_the_turn_and_holds_back_what_follows(club, script):
    first, second = map(script, club.match())
    assert "too early" not in second.type("c", "say too early", None)
    assert not second.ended.called
    assert "too early" in first.type("b")
    assert first.model.match.position.track == {"B": 0, "C": 1}
    assert second.ended.called


def test_picks_are_planned_undone_and_confirmed_by_label(club, script):
    ada, bo = map(script, club.match())
    ada.type("e"), bo.type("f")
    match = ada.model.match
    upper, *_, lower = move_labels(ada.presenter.match_view.board, match.legal)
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
        ("tribe zed", "not “zed”"),
        ("ranking 9", "from 2 to 5"),
        ("ranking many", "not “many”"),
        ("coming 0", "from 1 to 3"),
        ("score now", "nothing after it"),
        ("resign", "resign yes"),
        ("save", "finished match"),
        ("say " + "x" * 2000, "at most 1000"),
        ("\x1b[2J", "There is no command"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_mistake_is_explained_and_changes_nothing(club, script, typed, answer):
    ada, _ = map(script, club.match())
    assert answer in ada.type(typed)
    assert (ada.model.match.version, ada.model.place) == (0, "playing")


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_command_answers_in_every_place(club, script, language):
    leaving = {"quit", "wait", "any", "create", "solo", "quick", "join", "leave", "tables", "open"}
    leaving |= {"start", "rematch", "reconnect", "watch", "disconnect", "abandon", "follow"}
    leaving |= {"guided", "daily", "retry"}
    silent = {"dismiss"}

    def try_all(player, but=frozenset()):
        player.type(f"language {language}")
        for command in player.shell.commands:
            if command.name not in leaving | silent | but:
                assert player.type(command.name), command.name
            assert player.shell.writer.text(command.summary) in player.type(f"help {command.name}")

    cy = script(club.sign_in("Cy"))
    try_all(cy)
    cy.type("create 5")
    try_all(cy, but={"take", "pass", "select", "moves", "hint"})
    cy.type("leave")
    presenters = club.match(hints="on")
    club.play(presenters, turns=20)
    cy.type("watch")
    assert cy.model.place == "watching"
    try_all(cy)
    ada = script(club.mover(presenters))
    try_all(ada)
    club.play(presenters)
    try_all(ada, but={"save"})


def test_each_action_of_the_presentation_layer_has_a_command(club, script):
    ada = script(club.sign_in("Ada"))
    for kind in ada.presenter.action_types:
        assert ada.shell.command(kind.id)


def test_a_script_waits_out_a_lost_link_but_not_for_ever(club, script):
    desktop = club.desktop()
    ada = script(desktop.presenter)
    club.run(desktop.connect("localhost", "tcp", "Ada"))
    club.drop(ada.presenter)
    assert "Online" not in ada.type("who")
    club.advance(1)
    assert "Online" in ada.printed
    club.dialers[ada.presenter].error = DialError(LinkFault.NO_LOCAL_SERVER, address="here")
    club.drop(ada.presenter)
    ada.type("who", None)
    club.advance(SCRIPT_GIVES_UP_AFTER + 10)
    failures = []
    ada.ended.addErrback(lambda failure: failures.append(text(explain(failure.value))))
    assert failures == ["The server has not come back."]


def test_an_interrupt_ends_a_waiting_script(club, script):
    _, second = map(script, club.match())
    second.type("wait", "score")
    failures = []
    second.ended.addErrback(lambda failure: failures.append(failure.type))
    second.ended.cancel()
    assert failures == [CancelledError]
    assert "Error" not in second.printed
    assert "Score if it ended now" not in second.printed


def test_output_that_cannot_be_written_ends_a_script(club):
    class FullDisk(StringIO):
        def write(self, text):
            raise OSError(ENOSPC, "No space left on device")

    presenter = club.sign_in("Ada")
    console = PlainConsole(
        club.clock, presenter, lambda: succeed("rules"), FullDisk(), scripted=True
    )
    club.run(take_commands(club.clock, make_shell(presenter, console)))
    assert console.write_error.errno == ENOSPC


def test_a_person_who_ends_the_input_at_a_question_is_asked_no_more(club):
    desktop, answers, output = club.desktop(), ["localhost", None], StringIO()
    presenter = desktop.presenter
    console = PlainConsole(
        club.clock, presenter, lambda: succeed(answers.pop(0)), output, scripted=False
    )
    with pytest.raises(InputEnded):
        club.run(join_server(desktop, make_shell(presenter, console), None, None, None))
    assert output.getvalue().endswith("Transport, tcp or pb (either will do) [tcp]:\n")


def test_chat_can_be_muted(club, script):
    ada, bo = map(script, club.match())
    bo.type("say one")
    ada.type(f"mute {bo.model.nickname.lower()}")
    bo.type("say two")
    ada.type("unmute")
    bo.type("say three")
    assert re.findall(r"> (\w+)", ada.printed) == ["one", "three"]


def test_lists_come_in_pages(club, script):
    for number in range(16):
        club.world.sign_in(f"Guest {number}")
    ada = script(club.sign_in("Ada"))
    assert "1 to 15 of 17" in ada.type("who")
    assert "16 to 17 of 17" in ada.type("more")
    assert "no further page" in ada.type("more")


def test_a_quick_match_offers_bots_after_a_wait(club, script):
    ada = script(club.sign_in("Ada"))
    ada.type("quick 2")
    club.advance(club.world.config.quick_wait)
    assert "Bots can fill the table" in ada.printed
    assert "Your turn" in ada.type("fill easy")


def test_a_rematch_with_only_bots_starts_at_once(club, script):
    ada = script(club.sign_in("Ada"))
    ada.type("create 2", "fill", "start", "resign yes", "rematch")
    assert (ada.model.place, ada.model.match.id) == ("playing", 2)


def test_a_player_who_returns_alone_is_told_and_may_abandon(club, script):
    presenters = club.match(pace="live", hints="on")
    for presenter in presenters:
        club.quit(presenter)
    club.world.crash()
    desktop = club.desktop(presenters[0].model.nickname)
    ada = script(desktop.presenter)
    club.run(desktop.connect("localhost", "tcp", presenters[0].model.nickname))
    assert ada.model.match.paused
    assert "The match is paused" in ada.printed
    assert "abandoned, with no result" in ada.type("abandon")


def test_completion_offers_what_fits(club, script):
    ada, _ = map(script, club.match())
    assert ada.shell.completions("")[:4] == ["B", "C", "E", "F"]
    assert ada.shell.completions("FOR") == ["forecast"]
    assert ada.shell.completions("tribe a") == ["Ada"]


def test_a_broken_servers_control_characters_and_nonsense_are_never_printed():
    bad = "\x1b[2J\x07\x9b\r\n\u202e"
    clock, server = Clock(), Puppet()
    desktop = make_desktop(clock, server)
    ada, screen = Script(clock, desktop.presenter), Screen(desktop.presenter)
    finish(desktop.connect("example.org", "tcp", "Ada"), lambda: server.admit(bad))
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
    for type_, payload in [
        (
            "LOBBY_LIST",
            {"lobbies": [{"lobby": bad, "players": 2, "members": [bad]}], "total": 1},
        ),
        (
            "LOBBY",
            {"lobby": bad, "host": bad, "members": [bad], "settings": settings, "bots": {}},
        ),
        ("CHAT", {"nickname": bad, "text": bad * 5000}),
        ("ERROR", {"code": bad, "message": bad}),
        ("GAME_STARTED", introduction | {"history": [events]}),
        ("GAME_UPDATE", {"version": 0, "state": state, "legal": [bad], "events": []}),
        ("GAME_UPDATE", {"version": 9, "state": state, "legal": [], "events": events}),
        ("GAME_UPDATE", {"version": 1, "state": bad}),
        ("PRESENCE", {"status": "playing", "away": [{"seat": 9}], "paused": False}),
        (
            "GAME_OVER",
            {"match": 1, "ending": "played", "practice": False, "standings": [result]},
        ),
    ]:
        server.say(type_, **payload)
        shown += "".join(map(text_of, screen.lines(80, 23)))
    server.receiver.lost(LinkFault.LOST)
    ada.console.present()
    assert "wins with 1 prestige" in shown
    assert "Upper row" in shown
    assert not re.search("[\x00-\x1f\x7f-\x9f\u202e]", shown + ada.printed.replace("\n", ""))


def test_each_lesson_of_the_guided_game_is_told_once(club, script):
    ada = script(club.sign_in("Ada"))
    ada.type("guided", "select c", "cancel", *["any"] * 9)
    assert re.findall(r"^(\d) of 7", ada.printed, re.MULTILINE) == list("1234567")
