"""`mesos admin` on a server that is stopped."""

import json
import shutil

import pytest
from click.testing import CliRunner
from twisted.internet.task import Clock

from mesos.cli import main
from mesos.cli.commands.admin import shared
from tests.storage.make_fixture import FIXTURES
from tests.storage.tables import Keeper
from tests.support.stores import manual_store


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "club" / "server.db"
    keeper = Keeper(path, Clock())
    keeper.play({"Ada Lee": 90, "Bo": 80})
    keeper.advance(keeper.seat("Ada Lee", "Cy", patience=60), 1)
    keeper.lobby("MOSS", "Cy", "Bo")
    keeper.close()
    return path


@pytest.fixture
def admin(database):
    def run(*arguments, **options):
        line = ["admin", f"--database={database}", *map(str, arguments)]
        return CliRunner().invoke(main, line, catch_exceptions=False, **options)

    return run


def listed(admin, *arguments):
    return json.loads(admin(*arguments, "--json").stdout)["results"]


def test_matches_and_players_are_listed(admin):
    assert admin("matches").stdout.splitlines() == [
        "Match  Lobby  Practice  State    To move  Date        Players",
        "    2  FERN             patient  Cy       1970-01-01  Ada Lee, Cy",
    ]
    assert [
        (p["nickname"], p["rating"], p["results"], p["seats"]) for p in listed(admin, "players")
    ] == [
        ("Ada Lee", 1105, 1, 1),
        ("Bo", 895, 1, 1),
        ("Cy", None, 0, 2),
    ]


DESTRUCTIVE = [
    ("ban", "ada", "lee"),
    ("rename", "ada lee", "Ada", "May"),
    ("delete-player", "ADA", "LEE"),
    ("free-nickname", "Ada", "Lee"),
    ("close-match", 2),
    ("close-match", "fern"),
    ("void-match", 1),
]


@pytest.mark.parametrize("arguments", DESTRUCTIVE)
def test_a_destructive_command_says_what_it_will_do_and_asks(
    admin, database, monkeypatch, arguments
):
    monkeypatch.setattr(shared, "_can_ask", lambda: True)
    before = database.read_bytes()
    declined = admin(*arguments, input="\n")
    assert (declined.exit_code, database.read_bytes()) == (1, before)
    assert declined.stderr.startswith("This ") and "Ada Lee" in declined.stderr
    assert admin(*arguments, "--yes").exit_code == 0
    assert database.read_bytes() != before


def test_each_change_shows_in_the_lists(admin, database):
    for arguments in [
        ("ban", "Bo"),
        ("void-match", 1),
        ("rename", "Ada Lee", "May"),
        ("delete-player", "Cy"),
    ]:
        assert admin(*arguments).exit_code == 0
    players = [
        (p["nickname"], p["rating"], p["seats"], p["banned"]) for p in listed(admin, "players")
    ]
    assert players == [("Bo", None, 0, True), ("May", None, 0, False)]
    assert [
        (m["state"], m["players"][0], m["players"][1][:8])
        for m in listed(admin, "matches", "--finished")
    ] == [
        ("abandoned", "May", "(deleted"),
        ("voided", "May", "Bo"),
    ]
    assert b"ada lee" not in database.read_bytes().lower()
    assert admin("unban", "bo").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["unban", "Bo"], "is not banned"),
        (["rename", "Di", "Ed"], "Nobody holds"),
        (["rename", "Bo", "cy"], "is taken"),
        (["delete-player", "Di"], "nowhere in the database"),
        (["void-match", 2], "Match 2 has not ended"),
        (["void-match", "9" * 30], "There is no match"),
        (["close-match", 1], "Match 1 has ended"),
        (["close-match", "XXXXX"], "There is no match XXXXX"),
        (["free-nickname", "ada"], "Did you mean Ada Lee?"),
        (["announce", "hello"], "No server is running"),
        (["invite", "--database", "nowhere.db"], "There is no database"),
    ],
)
def test_a_mistake_is_named(admin, arguments, why):
    result = admin(*arguments)
    assert (result.exit_code, why in result.stderr) == (1, True)


def test_a_code_that_several_matches_had_voids_none(admin, database):
    keeper = Keeper(database, Clock())
    keeper.play({"Di": 1, "Ed": 2})
    keeper.close()
    assert "Give one's number: 3 (" in admin("void-match", "FERN").stderr
    assert {match["state"] for match in listed(admin, "matches", "--finished")} == {"played"}


def test_links_are_made_for_the_address_that_is_given(admin):
    assert admin("invite", "--url", "club.example/mesos").stdout.startswith(
        "https://club.example/mesos/?key="
    )
    link, code = admin("free-nickname", "ada lee", "--url=https://club.example").stdout.splitlines()
    assert link == f"https://club.example/link?name=Ada+Lee#{code.removeprefix('Code: ')}"


def test_a_backup_is_restored_and_the_database_that_it_replaces_is_kept(admin, database, tmp_path):
    assert admin("backup", tmp_path / "monday.db").exit_code == 0
    admin("delete-player", "Bo")
    killed = Keeper(database, Clock())
    killed.play({"Di": 1, "Ed": 2})
    log = database.with_name("server.db-wal").read_bytes()
    older = database.read_bytes()
    killed.close()
    database.write_bytes(older)
    database.with_name("server.db-wal").write_bytes(log)

    assert "players: 3, results: 2" in admin("restore", tmp_path / "monday.db").stderr
    assert [p["nickname"] for p in listed(admin, "players")] == ["Ada Lee", "Bo", "Cy"]
    [kept] = database.parent.glob("*.backup")
    assert admin("restore", kept).exit_code == 0
    assert [p["nickname"] for p in listed(admin, "players")] == ["Ada Lee", "Cy", "Di", "Ed"]


def test_a_backup_of_an_older_schema_is_restored_where_there_is_no_database(admin, database):
    shutil.rmtree(database.parent)
    restored = admin("restore", FIXTURES / "released-1.db")
    assert restored.exit_code == 0, restored.output
    assert admin("ban", "Gus").exit_code == 0
    assert len(listed(admin, "matches")) == 3


def test_nothing_is_restored_from_a_bad_file_or_under_a_server(admin, database, tmp_path):
    sound = database.read_bytes()
    (tmp_path / "copy.db").write_bytes(sound)
    (tmp_path / "notes.db").write_text("Dear diary,\n" * 100)
    (tmp_path / "torn.db").write_bytes(sound[:-9000] + bytes(9000))
    for file in (tmp_path / "notes.db", tmp_path / "torn.db", tmp_path / "missing.db", database):
        assert admin("restore", file).exit_code == 1
    assert database.read_bytes() == sound
    store = manual_store(database, Clock())
    assert admin("restore", tmp_path / "copy.db").stderr.startswith("Error: Another Mesos server")
    store.crash()
    assert list(database.parent.glob("*.backup")) == []


@pytest.mark.parametrize("typed", ["ada", "Ada Leee"])
def test_a_ban_that_looks_like_a_slip_names_the_player_and_does_nothing(admin, typed):
    assert "Did you mean Ada Lee?" in admin("ban", typed).output
    assert not any(player["banned"] for player in listed(admin, "players"))
    assert admin("ban", typed, "--yes").exit_code == 0
