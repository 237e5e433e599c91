"""Every schema that was ever released opens whole.

`released-1` was written by the first released server, and its JSON is what that server told its
players. `schema-1` holds what is hard to bring about through a server.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from mesos.rules import replay
from mesos.server.stored import DamagedMatch, StoreError
from mesos.storage import files, schema, upgrade
from tests.storage.make_fixture import FIXTURES
from tests.storage.tables import Keeper, results_of
from tests.support.world import World

TOLD = json.loads((FIXTURES / "released-1.json").read_text())


def fixture(name, folder):
    return shutil.copyfile(FIXTURES / f"{name}.db", folder / "server.db")


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), sorted(db.iterdump())


def holds(new, old):
    """Whether a message has all that an older one had. It may have more fields."""
    if isinstance(old, dict):
        return all(holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.fixture
def upgraded(tmp_path):
    world = World(fixture("released-1", tmp_path))
    yield world
    world.store.crash()


def test_results_are_as_the_released_server_told_them(upgraded):
    ada = upgraded.sign_in("Ada", token=TOLD["tokens"]["Ada"])
    assert upgraded.store.server_id == TOLD["server"]
    for kind, query, answer in TOLD["queries"]:
        assert holds(ada.ask(kind, **query), answer), kind
    for match, record in TOLD["records"].items():
        assert ada.ask("GET_RECORD", match=int(match))["record"] == record


def test_each_token_finds_its_seat_or_its_missed_result(upgraded):
    players = {name: upgraded.sign_in(name, token=token) for name, token in TOLD["tokens"].items()}
    assert {name for name, player in players.items() if player.match} == set(TOLD["seated"])
    for name, seat in TOLD["seated"].items():
        update = players[name].heard("GAME_UPDATE")[0]
        now = players[name].last("GAME_STARTED") | update | {"turn": update["state"]["turn"]}
        assert holds(now, seat)
    assert holds(players["Cy"].last("GAME_OVER"), TOLD["missed"]["Cy"])


def test_the_upgrade_works_out_whose_turn_it_is(tmp_path, clock):
    old = Keeper(fixture("released-1", tmp_path), clock)
    for name, told in TOLD["seated"].items():
        [seat] = old.seats(name.lower())
        assert (seat.match, seat.seat, seat.turn) == (told["match"], told["seat"], told["turn"])
    assert old.seats("flo") == ()
    old.close()


def test_an_upgraded_schema_equals_a_new_one(keeper, tmp_path, clock):
    old = Keeper(fixture("released-1", tmp_path), clock)
    layout = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert old.store.db.execute(layout).fetchall() == keeper.store.db.execute(layout).fetchall()
    assert old.store.db.execute("PRAGMA foreign_key_check").fetchall() == []
    old.close()


def test_an_upgraded_database_carries_on(tmp_path, clock):
    old = Keeper(fixture("schema-1", tmp_path), clock)
    assert [row.score for row in old.ranking(2, False, 0, 9).results] == [120, 95]
    assert [row.score for row in old.ranking(2, True, 0, 9).results] == [80]
    assert [row.rating for row in old.ratings(0, 9).results] == [1105, 895]
    assert old.record(2, "bo") is None
    assert (old.find_account("bo").token_hashes, old.missed("bo")) == ({b"hash"}, [1])
    paused = old.load(3)
    assert (len(replay(paused.record)), paused.record.resigned, paused.waiting) == (10, (2,), 0)
    assert [seat.state.awaited for seat in paused.seats] == [False, True, False]
    assert old.finish_match(paused, "played", results_of(paused, [3, 2, 1])).match == 3
    again = old.play({"Ada": 1, "Bo": 2})
    assert (again.match, [r.rating - r.rating_change for r in again.standings]) == (4, [1105, 895])
    old.close()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE matches SET record = CAST(x'fffe' AS TEXT), game_over = '[', seats = 7",
        "UPDATE matches SET record = '[]', players = x'ff'",
        "UPDATE unfinished SET resigned = 'who', waiting = 'x'",
        "DELETE FROM moves WHERE number = 2",
    ],
)
def test_damage_does_not_stop_the_upgrade(tmp_path, clock, damage):
    path = fixture("schema-1", tmp_path)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(damage)
    old = Keeper(path, clock)
    assert isinstance(old.load(3), DamagedMatch)
    assert [row.rating for row in old.ratings(0, 9).results] == [1105, 895]
    old.close()


def test_an_upgrade_is_preceded_by_a_backup(tmp_path, clock):
    path = fixture("released-1", tmp_path)
    path.with_name("server.db.partial").write_text("left by a server that was killed")
    before = dump(path)
    for _ in range(2):
        Keeper(path, clock).close()
    [backup] = tmp_path.glob("*.backup")
    assert (dump(backup), dump(path)[0]) == (before, (schema.VERSION,))


def test_a_failed_upgrade_changes_nothing(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(upgrade, "_copy_results", lambda db: db.execute("DROP TABLE missing"))
    path = fixture("released-1", tmp_path)
    before = dump(path)
    with pytest.raises(StoreError, match="no such table"):
        Keeper(path, clock)
    assert dump(path) == before


def test_a_server_killed_at_any_point_of_the_upgrade_loses_nothing(tmp_path, clock):
    """The files are copied between statements, which is all that a kill would leave."""
    path, statements, copies = fixture("released-1", tmp_path), [], []

    def copy_files(statement):
        statements.append(statement)
        if len(statements) % 25 == 0 or "COMMIT" in statements[-2:]:
            (folder := tmp_path / str(len(statements))).mkdir()
            for file in filter(lambda file: file.exists(), [path, tmp_path / "server.db-wal"]):
                shutil.copy(file, folder)
            copies.append(folder / "server.db")

    def connect(path):
        db = files.connect_durably(path)
        db.execute("PRAGMA cache_size = 1")  # So that half-done work reaches the disk.
        db.set_trace_callback(copy_files)
        return db

    with files.open_to_write(path, connect):
        pass
    assert {dump(shutil.copytree(c.parent, f"{c.parent}-") + "/server.db")[0] for c in copies} == {
        (1,),
        (2,),
    }
    for file in [path, *copies]:
        Keeper(file, clock).close()
        assert dump(file) == dump(path)
