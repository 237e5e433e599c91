"""Every schema that was ever released opens whole."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Database, Migrations

from mesos.rules import replay
from mesos.server.stored import StoreError
from mesos.storage import files, schema
from tests.storage.make_fixture import fixture_path
from tests.storage.tables import Keeper, results_of

CURRENT = files.SCHEMA_VERSION


@pytest.fixture
def old(tmp_path):
    return shutil.copy(fixture_path(CURRENT), tmp_path / "old.db")


@pytest.fixture
def next_migration(monkeypatch):
    """Registers a function as the migration of a later version of Mesos."""
    migrations = Migrations(schema.MIGRATIONS.name)
    monkeypatch.setattr(schema, "MIGRATIONS", migrations)
    monkeypatch.setattr(files, "SCHEMA_VERSION", CURRENT + 1)
    return migrations()


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def test_there_is_one_migration_for_each_version(keeper):
    db = keeper.store.db
    assert len(schema.MIGRATIONS.applied(Database(db))) == CURRENT
    assert db.execute("PRAGMA user_version").fetchone() == (CURRENT,)


@pytest.mark.parametrize("version", range(1, CURRENT + 1))
def test_a_fixture_opens_whole(keeper, tmp_path, clock, version):
    old = Keeper(shutil.copy(fixture_path(version), tmp_path / "old.db"), clock)
    layout = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert old.store.db.execute(layout).fetchall() == keeper.store.db.execute(layout).fetchall()

    assert [row.score for row in old.ranking(2, False, 0, 9).results] == [120, 95]
    assert [row.score for row in old.ranking(2, True, 0, 9).results] == [80]
    assert [row.rating for row in old.ratings(0, 9).results] == [1105, 895]
    assert [row.match for row in old.past_matches("ada", 0, 9).results] == [2, 1]
    assert replay(old.record(2, "ada"))[-1].position.phase == "over"
    assert old.record(2, "bo") is None
    assert (old.find_account("bo").token_hash, old.find_account("bo").missed.match) == (b"hash", 1)
    paused = old.find_account("cy").match
    assert (len(replay(paused.record)), paused.record.resigned, paused.waiting) == (10, (2,), 0)
    assert old.finish_match(paused, "played", results_of(paused, [3, 2, 1])).match == 3
    assert old.seat("Ada", "Bo").id == 4
    old.close()


def test_an_upgrade_is_preceded_by_a_backup(old, clock, next_migration):
    @next_migration
    def add_a_table(db):
        db.executescript(f"CREATE TABLE more (x); PRAGMA user_version = {CURRENT + 1};")

    before = dump(old)
    for _ in range(2):
        Keeper(old, clock).close()
    [backup] = old.parent.glob("*.backup")
    assert dump(backup) == before
    assert dump(old)[0] == (CURRENT + 1,)


def test_a_failed_upgrade_changes_nothing(old, clock, next_migration):
    @next_migration
    def break_halfway(db):
        db.executescript("DROP TABLE scores; PRAGMA user_version = 99; DROP TABLE missing;")

    before = dump(old)
    for _ in range(2):
        with pytest.raises(StoreError, match="no such table"):
            Keeper(old, clock)
    assert dump(old) == before
