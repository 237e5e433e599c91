"""The full screen, driven by keys through prompt_toolkit's own pipe."""

import asyncio

import pytest
from prompt_toolkit.application import create_app_session, get_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from twisted.internet.defer import Deferred

from mesos.frontends.text.consoles.terminal import Terminal
from mesos.frontends.text.main_loop import make_shell, take_commands
from mesos.frontends.text.render.board import board_lines
from mesos.frontends.text.render.labels import move_labels
from mesos.frontends.text.render.lines import text_of, width_of
from mesos.frontends.text.render.screen import Screen


class Output(DummyOutput):
    bells = 0

    def get_size(self):
        return Size(rows=24, columns=80)

    def bell(self):
        self.bells += 1


class Keyboard:
    def __init__(self, rig, client, pipe):
        self.output = Output()
        self._rig, self._pipe = rig, pipe
        terminal = Terminal(client, pipe, self.output)
        shell = make_shell(client, terminal)
        terminal.completions = shell.completions
        client.model.attach(terminal)
        self.given_back = terminal.run()
        Deferred.fromCoroutine(take_commands(rig.clock, shell))

    async def press(self, keys=""):
        """The rows of the screen afterwards."""
        self._pipe.send_text(keys)
        for _ in range(3):
            for _ in range(10):
                await asyncio.sleep(0)
            self._rig.settle()
        app = get_app()
        app.render_counter += 1
        app.renderer.render(app, app.layout)
        cells = app.renderer.last_rendered_screen.data_buffer
        return ["".join(cells[y][x].char for x in range(80)).rstrip() for y in range(24)]


@pytest.fixture
def at_keyboard(rig):
    def run(client, scenario):
        async def main():
            with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
                keyboard = Keyboard(rig, client, pipe)
                await keyboard.press()
                await scenario(keyboard)
                pipe.send_text("\x03\x03")
                await keyboard.given_back.asFuture(asyncio.get_running_loop())

        asyncio.run(main())

    return run


def test_a_half_typed_line_survives_moves_chat_and_a_broken_link(rig, at_keyboard):
    ada, bo = rig.match()

    async def scenario(keyboard):
        await keyboard.press("say god\x1b[D")
        rig.run(ada.say("hello"))
        rig.run(ada.turn.choose("B"))
        rig.drop(bo)
        assert "Trying again" in (await keyboard.press())[-2]
        rig.advance(1)
        rows = await keyboard.press("o")
        assert rows[-1] == "> say good"
        assert "Your turn" in rows[-2]
        assert any(row.endswith("> hello") for row in rows)
        assert keyboard.output.bells
        await keyboard.press("\r")
        assert ada.model.chat[-1].text == "good"

    at_keyboard(bo, scenario)


def test_typing_previews_and_enter_confirms_a_complete_plan(rig, at_keyboard):
    ada, bo = rig.match()
    rig.run(ada.turn.choose("E"))
    rig.run(bo.turn.choose("F"))
    match = ada.model.match
    upper, *_, lower = move_labels(match, match.legal)

    async def scenario(keyboard):
        assert any("Score if it ended now" in row for row in await keyboard.press(upper))
        assert any(f"{upper}✓" in row for row in await keyboard.press("\r\r"))
        await keyboard.press(f"{lower}\r")
        assert (await keyboard.press("scor\t"))[-1] == "> score"
        assert any("Enter closes" in row for row in await keyboard.press("\r"))
        await keyboard.press("\r")
        assert match.version == 2
        await keyboard.press("\r")
        assert match.version == 4

    at_keyboard(ada, scenario)


@pytest.mark.parametrize(("width", "height"), [(80, 23), (20, 4), (200, 60)])
def test_the_screen_is_filled_exactly_at_any_size(rig, width, height):
    clients = rig.match(5)
    screen = Screen(clients[0])
    while rig.mover(clients):
        rig.play(clients, turns=7)
        for typed in ("", "u1", "g"):
            lines = screen.lines(width, height, typed)
            assert len(lines) == height
            assert max(map(width_of, lines)) <= width


def test_an_error_leaves_the_screen_with_the_next_command(rig, at_keyboard):
    async def scenario(keyboard):
        assert "Did you mean who?" in "".join(await keyboard.press("whoo\r"))
        shown = "".join(await keyboard.press("bell on\r"))
        assert "The bell is on" in shown
        assert "Did you mean" not in shown

    at_keyboard(rig.sign_in("Ada"), scenario)


def test_labels_stay_the_same_in_a_client_that_joins_in_mid_round(rig):
    ada, bo = rig.match()
    rig.run(ada.turn.choose("C"))
    rig.run(bo.turn.choose("F"))
    rig.play([ada], turns=1)
    here = bo.model.match
    labels = move_labels(here, here.legal)
    there = rig.sign_in(bo.model.nickname).model.match
    assert there.rows[0] != there.position.upper
    assert move_labels(there, there.legal) == labels


def test_chat_is_seen_under_an_open_answer(rig, at_keyboard):
    ada, bo = rig.match()

    async def scenario(keyboard):
        await keyboard.press("rules\r")
        rig.run(ada.say("still there?"))
        rows = await keyboard.press()
        assert "Enter for more" in rows[0]
        assert rows[-3].endswith("still there?")

    at_keyboard(bo, scenario)


def test_a_board_taller_than_the_window_can_be_paged_through(rig):
    client = rig.match(5)[0]
    screen = Screen(client)
    first = [text_of(line) for line in screen.lines(50, 11)]
    assert any("PgDn shows the rest" in row for row in first)
    seen = set(first)
    while screen.scroll(1):
        seen |= {text_of(line) for line in screen.lines(50, 11)}
    assert seen >= {text_of(line) for line in board_lines(client.model.match, 50, 0)}
    assert any(f"{client.model.nickname} (you)" in row for row in seen)
    while not screen.answer:
        rows = [text_of(line) for line in screen.lines(50, 11)]
        screen.scroll(-1)
    assert rows == first


def test_a_long_answer_can_be_paged_through(rig):
    screen = Screen(rig.sign_in("Ada"))
    screen.show([[("", f"line {number}")] for number in range(50)])
    seen = {text_of(line) for line in screen.lines(80, 23)}
    while screen.scroll(1):
        seen |= {text_of(line) for line in screen.lines(80, 23)}
    assert seen >= {f"line {number}" for number in range(50)}
