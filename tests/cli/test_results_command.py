"""`mesos results`."""

import json
import shutil

import pytest
from click.testing import CliRunner

from mesos.cli import main
from mesos.protocol.records import read_record
from tests.storage.conftest import clock, keeper, path  # noqa: F401
from tests.storage.make_fixture import FIXTURES

DAY = 86400


@pytest.fixture
def results(keeper, clock, path):  # noqa: F811
    """The command, on a club that played on the first and last of January and on 1 February."""
    keeper.play({"Ada": 90, "=Bo": 80})
    clock.advance(31 * DAY - 1)
    keeper.play({"李明": 70, "Ada": 75}, "forfeit")
    keeper.play({"Ada": 60, "Elk (bot)": 99}, practice=True)
    keeper.close_match(keeper.seat("Ada", "Cy").id)
    clock.advance(1)
    keeper.play({"Ada": 1, "Cy": 2})
    return lambda *options: CliRunner().invoke(main, ["results", f"--database={path}", *options])


def test_a_month_as_csv_for_a_spreadsheet(results):
    assert results("--since", "2027-01", "--until", "2027/1", "--csv").output.splitlines() == [
        "\ufeffmatch,date,nickname,place,score,ending",
        "1,2027-01-01,Ada,1,90,played",
        "1,2027-01-01,'=Bo,2,80,played",
        "2,2027-01-31,Ada,1,75,forfeit",
        "2,2027-01-31,李明,2,70,forfeit",
        "3,2027-01-31,Ada,2,60,played",
    ]


def test_json_holds_the_same_rows(results):
    rows = json.loads(results("--since", "2027-01-31", "--no-practice", "--json").output)["results"]
    assert [(row["match"], row["nickname"]) for row in rows] == [
        (2, "Ada"),
        (2, "李明"),
        (5, "Cy"),
        (5, "Ada"),
    ]


def test_standings_as_a_table(results):
    assert results("--standings", "--since", "2027-02").output.splitlines() == [
        "Position  Nickname  Matches  Wins  Mean place  Best score",
        "       1  Cy              1     1        1.00           2",
        "       2  Ada             1     0        2.00           1",
    ]


def test_records_are_saved_and_overwrite_nothing(results, tmp_path):
    folder = tmp_path / "games" / "january"
    assert results("--until", "2027-01", "--records", str(folder)).exit_code == 0
    assert read_record(folder / "match-3.json").players == ("Ada", "Elk (bot)")
    (folder / "match-1.json").write_text("mine")
    assert "left as it is" in results("--records", str(folder)).stderr
    assert (folder / "match-1.json").read_text() == "mine"
    assert sorted(file.stem[-1] for file in folder.iterdir()) == ["1", "2", "3", "5"]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--since", "31/01/2027"], "such as 2027-01-31"),
        (["--until", "2027-02-30"], "such as 2027-01-31"),
        (["--until", "2027-13"], "such as 2027-01-31"),
        (["--since", "2027-02", "--until", "2027-01"], "is before"),
        (["--database", "nowhere.db"], "There is no database"),
    ],
)
def test_a_mistake_is_named(results, options, why):
    result = results(*options)
    assert (result.exit_code > 0, why in result.stderr) == (True, True)


def test_an_older_database_is_read_and_left_as_it_was(results, tmp_path):
    old = shutil.copyfile(FIXTURES / "released-1.db", tmp_path / "old.db")
    assert len(json.loads(results(f"--database={old}", "--json").output)["results"]) == 10
    assert old.read_bytes() == (FIXTURES / "released-1.db").read_bytes()
