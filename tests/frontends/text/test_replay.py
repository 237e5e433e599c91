import subprocess
import sys
from codecs import BOM_UTF8

import orjson
import pytest
from attrs import asdict, evolve
from click.testing import CliRunner
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from mesos.cli import main
from mesos.frontends.text.consoles.stepper import REPLAY_KEYS, stepper, stepper_lines
from mesos.frontends.text.main_loop import open_saved_match
from mesos.frontends.text.render.lines import text_of
from mesos.frontends.text.render.screen import Screen
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.translator import Translator
from mesos.protocol.records import encode_record
from mesos.rules import replay, standings
from tests.support.games import random_record

RECORD = random_record(3, seed=2)
BEGUN = evolve(RECORD, moves=RECORD.moves[:20])


@pytest.fixture
def run(tmp_path):
    def run(*records, options=()):
        paths = [tmp_path / f"{number}.json" for number in range(len(records))]
        for path, record in zip(paths, records, strict=True):
            path.write_bytes(record if isinstance(record, bytes) else encode_record(record))
        return CliRunner().invoke(main, ["replay", *map(str, paths), *options])

    return run


def test_json_has_one_line_a_file_however_it_was_saved(run):
    from_notepad = BOM_UTF8 + encode_record(RECORD).replace(b",", b",\r\n")
    result = run(RECORD, from_notepad, options=["--json"])
    expected = {"standings": [asdict(s) for s in standings(replay(RECORD)[-1].position)]}
    assert list(map(orjson.loads, result.stdout.splitlines())) == [expected, expected]
    assert result.exit_code == 0


def test_a_bad_record_is_named_with_its_move_and_cause_and_the_rest_go_on(run):
    result = run(evolve(RECORD, moves=("B", "B")), b"{", RECORD, options=["--json"])
    assert "0.json: move 2 ('B'): Tile B is taken by Ada." in result.stderr
    assert "1.json: not JSON" in result.stderr
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 1)


def test_an_unfinished_record_is_marked(run):
    assert orjson.loads(run(BEGUN, options=["--json"]).stdout)["unfinished"] is True
    assert "Unfinished" in run(BEGUN).stdout


@pytest.mark.parametrize("ending", [{"forfeit_winner": 2}, {"resigned": (0, 1)}])
def test_a_forfeit_is_finished(run, ending):
    record = evolve(BEGUN, **ending)
    assert "Cy wins by forfeit." in run(record).stdout
    assert "unfinished" not in run(record, options=["--json"]).stdout


def test_any_position_or_all_of_them_can_be_printed(run):
    assert "Move 3:" in run(BEGUN, options=["--move", "3"]).stdout
    assert run(BEGUN, options=["--step"]).stdout.count("Upper row") == 21
    assert "only 20 moves" in run(BEGUN, options=["--move", "21"]).stderr


def test_the_stepper_goes_by_moves_and_by_rounds():
    cursor, writer = ReplayCursor(replay(RECORD)), Writer(Translator())
    for key in ("down", "down", "down", "up"):
        REPLAY_KEYS[key](cursor)
    assert "Round 3/10" in text_of(stepper_lines(writer, cursor, 80, 24)[0])
    REPLAY_KEYS["left"](cursor)
    assert "Round 2/10" in text_of(stepper_lines(writer, cursor, 80, 24)[0])


def test_a_replay_is_told_in_italian_but_its_json_is_not(run):
    assert "Punteggio finale" in run(RECORD, options=["--log", "--language", "it"]).stdout
    as_json = run(RECORD, options=["--json", "--language", "it"]).stdout
    assert as_json == run(RECORD, options=["--json"]).stdout


def test_a_bad_file_is_explained_in_italian(run, tmp_path):
    options = [str(tmp_path / "none.json"), "--language", "it"]
    result = run(evolve(RECORD, moves=("B", "B")), b"{", b"{}", options=options)
    assert [line.partition(".json: ")[2] for line in result.stderr.splitlines()] == [
        "mossa 2 ('B'): La tessera B è occupata da Ada.",
        "non è JSON in UTF-8, alla riga 1, colonna 2",
        "non è una partita salvata: manca format",
        "Il file o la cartella non esiste",
    ]


def test_stepping_through_a_file_imports_no_client():
    program = (
        "import sys, mesos.frontends.text.consoles.stepper; sys.exit('twisted' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0


def test_the_stepper_hands_over_its_move_and_a_client_plays_on_from_it(club, script):
    cursor = ReplayCursor(replay(RECORD))
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("nnnnf")
        command = stepper(Writer(Translator()), cursor).run()
    zoe = script(club.sign_in("Zoe"))
    club.run(open_saved_match(None, zoe.shell, record=RECORD, move=cursor.number, command=command))
    assert (zoe.model.match.version, zoe.model.match.seat) == (4, cursor.position.turn)


def test_a_replay_over_ones_own_turn_still_says_where_it_is(club, script):
    zoe = script(club.sign_in("Zoe"))
    zoe.type("guided")
    zoe.presenter.open_replay(RECORD)
    assert "Round 9/10" in zoe.type("round 9")
    assert "not “11”" in zoe.type("round 11")
    status = text_of(Screen(zoe.presenter).lines(80, 23)[-1])
    assert f"Move {zoe.presenter.screen.cursor.number} of" in status
    assert "Esc goes back to your turn. ←→" in status
