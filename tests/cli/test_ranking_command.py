"""`mesos ranking`, from a file and from a server."""

import csv
import io
import os
import sys
from random import Random

import orjson
import pytest
import pytest_twisted
from click.testing import CliRunner
from twisted.internet.defer import gatherResults
from twisted.internet.utils import getProcessOutputAndValue

from mesos.cli import main
from mesos.hosting.service import MesosService
from mesos.hosting.settings import HostSettings
from mesos.server.config import Config
from mesos.server.server import Server
from mesos.storage import default_database
from mesos.storage.store import SqliteStore
from mesos.transports.lines import LineFactory
from mesos.transports.pb.ends import PBFactory
from tests.storage.tables import Keeper
from tests.support.world import FirstMoveChooser


def run(*arguments):
    return CliRunner().invoke(main, ["ranking", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def ranking(keeper, path):
    """What the command prints for a database that a server has open."""

    def ranking(*arguments):
        result = run("--database", path, *arguments)
        assert result.exit_code == 0, result.output
        return result.output

    return ranking


def lines(output):
    return [" ".join(line.split()) for line in output.splitlines()]


def test_each_ranking_that_has_results_is_a_table(keeper, ranking):
    assert ranking() == "No results yet.\n"
    keeper.play({"Ada": 9, "[/bold] :cat:": 5})
    keeper.play({"Ada": 1, "Bo": 2, "Cy": 3})
    assert lines(ranking("--limit", 2)) == [
        "Best 2-player scores: 1 to 2 of 2",
        "Position Player Score Date",
        "1 Ada 9 2027-01-01",
        "2 [/bold] :cat: 5 2027-01-01",
        "",
        "Best 3-player scores: 1 to 2 of 3",
        "Position Player Score Date",
        "1 Cy 3 2027-01-01",
        "2 Bo 2 2027-01-01",
        "For more, add --offset 2",
    ]
    assert ranking("--offset", 3) == "There is nothing past row 3.\n"


def test_json_has_the_chosen_page(keeper, ranking):
    keeper.play({"Ada": 9, "Bo": 5})
    keeper.play({"Cy": 7, "Di": -6}, practice=True)
    row = {"players": 2, "position": 2, "nickname": "Di", "score": -6, "date": "2027-01-01"}
    page = orjson.loads(ranking("--json", "--practice", "--players", 2, "--offset", 1))
    assert page == {"results": [row], "offset": 1, "total": 2}
    assert orjson.loads(ranking("--json", "--ratings", "--limit", 1))["results"] == [
        {"position": 1, "nickname": "Ada", "rating": 1105, "matches": 1}
    ]


def test_csv_has_a_header_even_with_no_rows(ranking):
    assert ranking("--csv") == "players,position,nickname,score,date\n"
    assert ranking("--csv", "--ratings") == "position,nickname,rating,matches\n"


@pytest.mark.parametrize(
    ("nickname", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@home", "'@home"),
        ("-Ada-", "'-Ada-"),
        ("x;=1+1;", "x;'=1+1;"),
        ("007", "'007"),
        ("2pac", "2pac"),
        ('李, "Jr"', '李, "Jr"'),
    ],
)
def test_nicknames_stay_text_in_a_spreadsheet(keeper, ranking, nickname, cell):
    keeper.play({nickname: -1, "Bo": -2})
    rows = list(csv.reader(io.StringIO(ranking("--csv"))))
    assert rows[1] == ["2", "1", cell, "-1", "2027-01-01"]


def test_csv_beyond_ascii_has_the_mark_that_excel_needs(keeper, ranking):
    keeper.play({"Łukasz": 2, "Bo": 1})
    assert ranking("--csv").startswith("\ufeffplayers,")


def test_a_file_cannot_send_controls_to_the_terminal(keeper, ranking):
    keeper.play({"A\x1b[2J\x9bda": 2, "Bo": 1})
    for form in ([], ["--csv"], ["--json"]):
        assert "A\ufffd[2J\ufffdda" in ranking(*form)


def test_a_redirected_table_is_in_utf_8(keeper, path):
    keeper.play({"Łukasz": 2, "Bo": 1})
    result = CliRunner(charset="latin-1").invoke(main, ["ranking", "--database", str(path)])
    assert "1 Łukasz 2 2027-01-01" in lines(result.stdout_bytes.decode())


def test_the_default_database_is_read_and_left_as_it_was(clock):
    path = default_database()
    assert "no database" in run().output
    assert not path.parent.exists()
    keeper = Keeper(path, clock)
    keeper.play({"Ada": 9, "Bo": 5})
    keeper.close()
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    assert "Ada" in run().output
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["localhost", "--database", "x"], "not both"),
        (["--json", "--csv"], "not both"),
        (["--ratings", "--players", 2], "one list of ratings"),
        (["--players", 6], "from 2 to 5"),
        (["--database", __file__], "is not a Mesos database"),
    ],
)
def test_a_mistake_is_explained(arguments, complaint):
    result = run(*arguments)
    assert result.exit_code != 0
    assert complaint in result.stderr


@pytest_twisted.ensureDeferred
async def test_a_server_gives_what_its_file_does_and_no_token_is_kept(keeper, path, private_home):
    from twisted.internet import reactor

    for number in range(60):
        keeper.play({f"a{number}": number, f"b{number}": number % 7})
    keeper.close()
    store = SqliteStore(reactor, path)
    store.open()
    server = Server(
        clock=reactor, store=store, chooser=FirstMoveChooser(), random=Random(0), config=Config()
    )
    server.start()
    cases = {"tcp": (LineFactory, []), "pb": (PBFactory, ["--ratings"])}
    ports, asked, expected = [], [], []
    for transport, (factory, options) in cases.items():
        ports.append(reactor.listenTCP(0, factory(reactor, server), interface="127.0.0.1"))
        options = [*options, "--csv", "--offset", "3", "--limit", "110"]
        where = [f"127.0.0.1:{ports[-1].getHost().port}", "--transport", transport]
        arguments = ["-m", "mesos", "ranking", *where, *options]
        asked.append(getProcessOutputAndValue(sys.executable, arguments, env=os.environ))
        expected.append((run("--database", path, *options).stdout_bytes, b"", 0))
    answers = await gatherResults(asked)
    await gatherResults([port.stopListening() for port in ports])
    await server.stop()
    await store.close()
    assert answers == expected
    assert [len(output.splitlines()) for output, _, _ in answers] == [111, 111]
    assert not [file for file in private_home.rglob("*") if file.is_file()]


@pytest_twisted.ensureDeferred
async def test_a_server_that_is_by_invitation_says_that_it_takes_no_guests(tmp_path):
    from twisted.internet import reactor

    settings = HostSettings(
        database=tmp_path / "club.db", tcp="0", pb=None, config=Config(invite_only=True)
    )
    service = MesosService(reactor, settings)
    service.startService()
    arguments = ["-m", "mesos", "ranking", service.local_address()]
    _, said, status = await getProcessOutputAndValue(sys.executable, arguments, env=os.environ)
    await service.stopService()
    assert (status, b"takes no guests" in said) == (1, True)
