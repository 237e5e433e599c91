"""The full screen, driven by keys through prompt_toolkit's own pipe."""

import asyncio

import pytest
from prompt_toolkit.application import create_app_session, get_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from twisted.internet.defer import Deferred

from mesos.frontends.text.consoles.terminal import ENTER_REST, Terminal
from mesos.frontends.text.main_loop import make_shell, take_commands
from mesos.frontends.text.render.board import BoardPicture
from mesos.frontends.text.render.lines import text_of, width_of
from mesos.frontends.text.render.screen import Screen
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.prose.labels import move_labels


class Output(DummyOutput):
    bells = 0

    def get_size(self):
        return Size(rows=24, columns=80)

    def bell(self):
        self.bells += 1


class Keyboard:
    def __init__(self, club, presenter, pipe):
        self.output = Output()
        self._rig, self._pipe = club, pipe
        terminal = Terminal(presenter, pipe, self.output)
        shell = make_shell(presenter, terminal)
        terminal.completions = shell.completions
        self.given_back = terminal.run()
        Deferred.fromCoroutine(take_commands(club.clock, shell))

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
def at_keyboard(club):
    def run(presenter, scenario):
        async def main():
            with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
                keyboard = Keyboard(club, presenter, pipe)
                await keyboard.press()
                await scenario(keyboard)
                pipe.send_text("\x03\x03")
                await keyboard.given_back.asFuture(asyncio.get_running_loop())

        asyncio.run(main())

    return run


def test_a_half_typed_line_survives_moves_chat_and_a_broken_link(club, at_keyboard):
    ada, bo = club.match()

    async def scenario(keyboard):
        await keyboard.press("say god\x1b[D")
        club.do(ada, "say", "hello")
        club.do(ada, "take", "B")
        club.drop(bo)
        assert "Trying again" in (await keyboard.press())[-2]
        club.advance(1)
        rows = await keyboard.press("o")
        assert rows[-1] == "> say good"
        assert "Your turn" in rows[-2]
        assert any(row.endswith("> hello") for row in rows)
        assert keyboard.output.bells
        await keyboard.press("\r")
        assert ada.model.chat[-1].text == "good"

    at_keyboard(bo, scenario)


def test_typing_previews_and_enter_confirms_a_complete_plan(club, at_keyboard):
    ada, bo = club.match()
    club.do(ada, "take", "E")
    club.do(bo, "take", "F")
    match = ada.model.match
    upper, *_, lower = move_labels(ada.match_view.board, match.legal)

    async def scenario(keyboard):
        assert any("[Character, era I]" in row for row in await keyboard.press(upper))
        assert any(f"{upper}✓" in row for row in await keyboard.press("\r\r"))
        await keyboard.press(f"{lower}\r")
        assert (await keyboard.press("scor\t"))[-1] == "> score"
        assert any("Enter closes" in row for row in await keyboard.press("\r"))
        await keyboard.press("\r")
        assert match.version == 2
        club.advance(ENTER_REST + 0.5)
        await keyboard.press("\r")
        assert match.version == 4

    at_keyboard(ada, scenario)


@pytest.mark.parametrize(("width", "height"), [(80, 23), (20, 4), (200, 60)])
def test_the_screen_is_filled_exactly_at_any_size(club, width, height):
    presenters = club.match(5)
    screen = Screen(presenters[0])
    while club.mover(presenters):
        club.play(presenters, turns=7)
        for typed in ("", "u1", "g"):
            lines = screen.lines(width, height, typed)
            assert len(lines) == height
            assert max(map(width_of, lines)) <= width


def test_an_error_leaves_the_screen_with_the_next_command(club, at_keyboard):
    async def scenario(keyboard):
        assert "Did you mean who?" in "".join(await keyboard.press("whoo\r"))
        shown = "".join(await keyboard.press("bell on\r"))
        assert "Turn bell: On." in shown
        assert "Did you mean" not in shown

    at_keyboard(club.sign_in("Ada"), scenario)


def test_labels_stay_the_same_in_a_client_that_joins_in_mid_round(club):
    ada, bo = club.match()
    club.do(ada, "take", "C")
    club.do(bo, "take", "F")
    club.play([ada], turns=1)
    here = bo.model.match
    labels = move_labels(bo.match_view.board, here.legal)
    there = club.sign_in(bo.model.nickname).match_view
    assert there.board.rows[0] != there.board.position.upper
    assert move_labels(there.board, there.match.legal) == labels


def test_chat_is_seen_under_an_open_answer(club, at_keyboard):
    ada, bo = club.match()

    async def scenario(keyboard):
        await keyboard.press("rules\r")
        club.do(ada, "say", "still there?")
        rows = await keyboard.press()
        assert "Enter for more" in rows[0]
        assert rows[-3].endswith("still there?")

    at_keyboard(bo, scenario)


def test_chat_is_seen_once_beside_a_plan(club, at_keyboard):
    ada, bo = club.match()

    async def scenario(keyboard):
        await keyboard.press("select c\r")
        club.do(bo, "say", "still there?")
        assert "".join(await keyboard.press()).count("still there?") == 1

    at_keyboard(ada, scenario)


def test_a_board_taller_than_the_window_can_be_paged_through(club):
    presenter = club.match(5)[0]
    screen = Screen(presenter)
    first = [text_of(line) for line in screen.lines(50, 11)]
    assert any("PgDn shows the rest" in row for row in first)
    seen = set(first)
    while screen.scroll(1):
        seen |= {text_of(line) for line in screen.lines(50, 11)}
    board = BoardPicture(Writer(presenter.translator), presenter.match_view.board, 50)
    assert seen >= {text_of(line) for line in board.lines(0)}
    assert any(f"{presenter.model.nickname} (you)" in row for row in seen)
    while not screen.answer:
        rows = [text_of(line) for line in screen.lines(50, 11)]
        screen.scroll(-1)
    assert rows == first


def test_a_long_answer_can_be_paged_through(club):
    screen = Screen(club.sign_in("Ada"))
    screen.show([[("", f"line {number}")] for number in range(50)])
    seen = {text_of(line) for line in screen.lines(80, 23)}
    while screen.scroll(1):
        seen |= {text_of(line) for line in screen.lines(80, 23)}
    assert seen >= {f"line {number}" for number in range(50)}


def test_enter_after_a_hint_plays_the_hinted_move(club, at_keyboard):
    ada, _ = club.match(hints="on")

    async def scenario(keyboard):
        assert any("Enter plays it" in row for row in await keyboard.press("hint\r"))
        hinted = ada.hint.move
        await keyboard.press("\r")
        assert ada.model.match.version == 0  # So soon after the first, it is a bouncing key.
        club.advance(1)
        await keyboard.press("\r")
        assert ada.model.match.position.track == {hinted: 0}

    at_keyboard(ada, scenario)


def test_a_held_enter_pages_through_an_answer_but_sends_no_plan(club, at_keyboard):
    ada, _ = club.match()
    club.do(ada, "select", "C")

    async def scenario(keyboard):
        rows = await keyboard.press("rules" + "\r" * 30)
        for _ in range(8):
            rows = await keyboard.press("\r")
        assert any("Enter or ok confirms" in row for row in rows)
        assert ada.model.match.version == 0

    at_keyboard(ada, scenario)


def test_a_word_begun_in_the_lobby_is_no_move_once_the_match_starts(club, at_keyboard):
    members = club.lobby(2)

    async def scenario(keyboard):
        await keyboard.press("f")
        club.do(members[0], "start")
        if not members[0].model.match.my_turn:
            club.do(members[1], "take", "B")
        rows = await keyboard.press("\r")
        assert rows[-1] == "> f"
        assert "Enter again" in rows[-3]
        assert "F" not in members[0].model.match.position.track
        await keyboard.press("\r")
        assert "F" in members[0].model.match.position.track

    at_keyboard(members[0], scenario)


def test_enter_in_the_list_of_completions_only_takes_the_word(club, at_keyboard):
    ada, _ = club.match()

    async def scenario(keyboard):
        await keyboard.press("\t")
        await keyboard.press("\t")
        assert (await keyboard.press("\r"))[-1] in ("> B", "> C")
        assert ada.model.match.version == 0

    at_keyboard(ada, scenario)


def test_a_finished_match_is_stepped_through_with_the_arrow_keys(club, at_keyboard):
    ada, _ = presenters = club.match()
    club.play(presenters)

    async def scenario(keyboard):
        await keyboard.press("replay\r")
        rows = await keyboard.press("\x1b[B\x1b[C")
        assert "Round 2/10" in rows[0]
        assert f"Move {ada.screen.cursor.round_starts[1] + 1} of" in rows[-2]
        assert "Total" in "".join(await keyboard.press("back\r"))

    at_keyboard(ada, scenario)


def test_a_move_needs_one_enter_whatever_was_typed_in_earlier_rounds(club, at_keyboard):
    presenters = club.match()
    ada = presenters[0]

    async def scenario(keyboard):
        for earlier in ("bell on\r", "dropped\x03"):
            await keyboard.press(earlier)
            round_ = ada.model.match.position.round
            while not (ada.model.match.my_turn and ada.model.match.position.round > round_):
                club.play(presenters, turns=1)
            tile = ada.model.match.legal[0]
            await keyboard.press(f"{tile}\r")
            assert tile in ada.model.match.position.track

    at_keyboard(ada, scenario)


def test_the_log_under_the_board_is_of_this_table_alone(club, at_keyboard):
    ada, bo = club.lobby(2)
    codes = [ada.home.code]
    club.do(ada, "start")
    club.do(ada, "create")
    codes.append(ada.home.code)
    club.do(bo, "join", codes[1])

    async def scenario(keyboard):
        club.do(bo, "say", "second table")
        club.do(ada, "start")
        assert "second table" in "".join(await keyboard.press())
        rows = await keyboard.press(f"open {codes[0]}\r")
        assert "second table" not in "".join(rows)
        assert rows[-2].endswith(f"Table {codes[0]}")

    at_keyboard(ada, scenario)
