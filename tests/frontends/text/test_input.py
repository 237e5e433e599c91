"""Commands as people really type or save them, and terminals as they really are."""

import os
import subprocess
import sys
from io import BytesIO, TextIOWrapper

import pytest
from twisted.internet.defer import succeed

from mesos.frontends.text.consoles.plain import PlainConsole
from mesos.frontends.text.main_loop import make_shell
from mesos.frontends.text.render.colours import coloured
from mesos.frontends.text.render.screen import Screen
from mesos.presentation.problem import Problem


def full_width(text):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in text)


@pytest.mark.parametrize(
    "spell",
    [
        lambda code: f"join\N{NO-BREAK SPACE}{code}",
        lambda code: f"\N{NO-BREAK SPACE}join\N{NARROW NO-BREAK SPACE} {code}\N{EM SPACE}",
        lambda code: f"join\t{code.lower()}\r",
        lambda code: f"\ufeffjoin \N{ZERO WIDTH SPACE}{code}\N{LEFT-TO-RIGHT MARK}",
        lambda code: f"{full_width('join')}\N{IDEOGRAPHIC SPACE}{full_width(code)}",
        lambda code: f"/JOIN {code}.",
        lambda code: f"join “{code}”",
    ],
)
def test_a_pasted_command_works_as_the_clean_one(club, script, spell):
    [host] = club.lobby(1)
    bo = script(club.sign_in("Bo"))
    bo.type(spell(host.home.code))
    assert host.model.lobby.members == ("Ada", "Bo")


def test_odd_spaces_separate_moves_and_settings_but_stay_in_chat(club, script):
    ada, bo = map(script, club.match())
    ada.type(f"{full_width('E')}\N{NO-BREAK SPACE}ok")
    assert ada.model.match.position.track == {"E": 0}
    ada.type("say 10\N{NO-BREAK SPACE}m² ①")
    assert bo.model.chat[-1].text == "10\N{NO-BREAK SPACE}m² ①"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "cp1252"])
def test_a_script_that_is_not_utf_8_ends_with_one_message_that_says_so(club, script, encoding):
    ada, failures = script(club.match()[0]), []
    ada.ended.addErrback(failures.append)
    saved = "say però\r\nb\r\n".encode(encoding)
    printed = ada.type(*saved.decode("utf-8-sig", errors="replace").splitlines())
    [failure] = failures
    assert isinstance(failure.value, Problem)
    assert "not UTF-8" in failure.value.message
    assert (printed, ada.model.match.version, list(ada.model.chat)) == ("", 0, [])


def test_a_utf_16_script_fails_the_real_command():
    command = [sys.executable, "-m", "mesos", "play", "--text", "--players", "2"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ran = subprocess.run(
        command,
        input="score\r\n".encode("utf-16"),
        capture_output=True,
        timeout=60,
        env=environment,
    )
    assert ran.returncode == 1
    assert ran.stderr.count(b"Error") == ran.stderr.count(b"not as UTF-16") == 1
    assert b"Error" not in ran.stdout
    assert b"?" not in ran.stdout


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("encoding", ["latin-1", "cp1252"])
def test_no_symbol_is_lost_on_a_terminal_without_unicode(club, encoding, language):
    presenter, *_ = presenters = club.match(3, hints="on")
    presenter.change_settings(language=language)
    output = TextIOWrapper(BytesIO(), encoding, errors="strict")
    console = PlainConsole(club.clock, presenter, lambda: succeed(None), output, scripted=True)
    shell, screen = make_shell(presenter, console), Screen(presenter)
    for turns in (15, 30, 100):
        club.play(presenters, turns)
        for typed in ("key", "rules", "cards", "ledger", "forecast", "look u1", "help", "look x"):
            presenter.attempt(shell.execute(typed))
        output.write("".join(text for _, text in coloured(screen.lines(80, 23, "u1"), encoding)))
    printed = output.buffer.getvalue().decode(encoding)
    assert "-1 " in printed
    assert " » " in printed


@pytest.mark.parametrize(
    "slip",
    [
        "b right back",
        "c u later",
        "a good game",
        "e?",
        "yes",
        "tile c",
        "l 1 2 3",
        "1",
        "pass the salt",
    ],
)
def test_no_typed_slip_is_a_move(club, script, slip):
    ada, bo = map(script, club.match())
    ada.type(slip)
    assert ada.model.match.version == 0
    ada.type("e"), bo.type("f")
    ada.type(" ".join([ada.shell.legal_labels()[0], ada.shell.legal_labels()[-1]]))
    assert ada.model.match.plan.complete
    ada.type(slip)
    assert ada.model.match.version == 2


def test_yes_answers_only_the_question_just_asked(club, script):
    ada, _ = map(script, club.match())
    assert "resign yes" in ada.type("resign")
    ada.type("score", "yes")
    assert ada.model.place == "playing"
    ada.type("language it", "resign", "Si")
    assert ada.model.place == "tables"


def test_what_a_script_reads_is_the_same_in_every_language(club, script):
    ada, bo = map(script, club.match())
    bo.type("language it")
    ada.type("c")
    assert "Tocca a te" in bo.printed
    assert bo.printed.endswith(" Moves: B E F\n")
    assert bo.type("c").startswith("Error: La tessera C è occupata")
    assert bo.type("b e") == "Error: Non hai altre prese in questo turno.\n"
