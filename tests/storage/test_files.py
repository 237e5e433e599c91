"""Opening, refusing and copying the file."""

import re
import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
import pytest_twisted
from twisted.internet.defer import gatherResults

from mesos.server.stored import StoreError
from mesos.storage import default_database, files, schema
from mesos.storage.store import SqliteStore
from tests.storage.tables import Keeper, dealt
from tests.support.stores import manual_store
from tests.support.systems import WINDOWS, is_private, not_on_windows


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)


def test_the_default_is_in_the_users_data_folder(private_home):
    assert default_database().is_relative_to(private_home)


@not_on_windows("files have no modes")
def test_a_first_start_makes_private_files(keeper, path):
    keeper.backup(path.with_name("copy.db"))
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
    assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}


def test_an_empty_file_becomes_a_private_database(tmp_path, clock):
    path = tmp_path / ("a #%20 b.db" if WINDOWS else "a ?#%20 b.db")
    path.touch(0o644)
    manual_store(path, clock).crash()
    manual_store(path, clock).crash()
    assert is_private(path)


def test_the_server_id_lasts_as_long_as_the_database(keeper, tmp_path, clock):
    first = keeper.store.server_id
    keeper.restart()
    other = manual_store(tmp_path / "other.db", clock)
    other.crash()
    assert first == keeper.store.server_id != other.server_id


def test_a_second_server_is_refused_under_any_name(keeper, path, tmp_path, clock):
    keeper.save_token("ada", "Ada", b"hash")
    link = path.parent / ".." / path.parent.name / path.name
    if not WINDOWS:  # There a link needs a privilege.
        (link := tmp_path / "link.db").symlink_to(path)
    for name in (path, link):
        with pytest.raises(StoreError, match="Another Mesos server is using"):
            manual_store(name, clock)
    assert keeper.find_account("ada") is not None


def test_a_newer_database_is_refused_and_untouched(keeper, path, clock):
    keeper.close()
    run_sql(path, f"PRAGMA user_version = {schema.VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="from a newer Mesos"):
        manual_store(path, clock)
    assert sorted(file.name for file in path.parent.iterdir()) == ["server.db", "server.db.lock"]
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"x", b"Dear diary,\n" * 100, "CREATE TABLE recipes (name)"])
def test_a_strangers_file_is_refused_and_untouched(tmp_path, clock, content):
    path = tmp_path / "notes.db"
    run_sql(path, content) if isinstance(content, str) else path.write_bytes(content)
    before = path.read_bytes()
    with pytest.raises(StoreError, match="is not a Mesos database"):
        manual_store(path, clock)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_a_truncated_database_is_refused_and_untouched(keeper, path, clock):
    keeper.close()
    path.write_bytes(before := path.read_bytes()[:6000])
    with pytest.raises(StoreError, match=r"Cannot open .* malformed"):
        manual_store(path, clock)
    assert path.read_bytes() == before


def test_a_place_that_cannot_hold_a_database_is_named(tmp_path, clock):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match=r"Cannot open .*: \w.*file"):
        manual_store(tmp_path / "file" / "games" / "server.db", clock)
    with pytest.raises(StoreError, match="is not a file"):
        manual_store(tmp_path, clock)


def test_an_unwritable_folder_is_named(tmp_path, clock, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, mode: False)  # Modes do not bind root.
    with pytest.raises(StoreError, match=re.escape(f"You cannot write to {tmp_path}")):
        manual_store(tmp_path / "server.db", clock)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_holds_all_earlier_calls_and_can_be_served(keeper, tmp_path, clock):
    match = keeper.seat("Ada", "Bo")
    keeper.store.add_move(match.id, 0, "F")
    keeper.backup(tmp_path / "copy.db")
    keeper.add_move(match.id, 1, "B")
    restored = Keeper(tmp_path / "copy.db", clock)
    assert restored.load(1).record.moves == ("F",)
    assert restored.store.server_id == keeper.store.server_id
    assert restored.store.db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    restored.close()


def test_a_backup_never_overwrites(keeper, path, tmp_path):
    (precious := tmp_path / "precious").write_text("mine")
    for target in (precious, path):
        with pytest.raises(StoreError, match="already exists"):
            keeper.backup(target)
    assert precious.read_text() == "mine"
    with pytest.raises(StoreError, match="No such file"):
        keeper.backup(tmp_path / "nowhere" / "copy.db")


@pytest_twisted.ensureDeferred
async def test_the_real_threads_commit_durably_and_end(path, tmp_path, clock):
    from twisted.internet import reactor

    connections, threads = [], threading.enumerate()

    def connect(path):
        connections.append(files.connect_durably(path))
        return connections[0]

    store = SqliteStore(reactor, path, connect=connect)
    store.open()
    assert connections[0].execute("PRAGMA synchronous").fetchone() == (2,)
    await gatherResults([store.save_token(key, key, b"hash") for key in ("ada", "bo")])
    id = await store.create_match(dealt("Ada", "Bo"))
    moves = [store.add_move(id, number, "F") for number in range(50)]
    latency = store.commit_latency()
    assert 0 < latency.p50 <= latency.p99
    await gatherResults([*moves, store.backup(tmp_path / "copy.db"), store.close()])
    assert "mesos-store" not in [t.name for t in threading.enumerate() if t not in threads]
    assert sorted(file.name for file in path.parent.iterdir()) == ["server.db", "server.db.lock"]
    for file in (path, tmp_path / "copy.db"):
        keeper = Keeper(file, clock)
        assert len(keeper.load(1).record.moves) == 50
        keeper.close()


@not_on_windows("an open file cannot be deleted or moved")
@pytest.mark.parametrize("name", ["server.db", "server.db-wal"])
def test_nothing_is_stored_while_a_file_is_gone(keeper, path, clock, name):
    match, file = keeper.seat("Ada", "Bo"), path.with_name(name)
    file.rename(path.with_name("elsewhere"))
    for _gone_then_replaced in range(2):
        with pytest.raises(StoreError, match=f"{name} was deleted, moved or replaced"):
            keeper.advance(match, 1)
        assert keeper.load(match.id) == match
        file.touch()
    path.with_name("elsewhere").replace(file)
    match = keeper.advance(match, 1)
    keeper.restart()
    assert keeper.load(match.id) == match


@not_on_windows("an open file cannot be deleted or moved")
def test_a_deleted_database_can_still_be_backed_up(keeper, path, tmp_path, clock):
    match = keeper.advance(keeper.seat("Ada", "Bo"), 3)
    shutil.rmtree(path.parent)
    keeper.backup(tmp_path / "rescued.db")
    rescued = Keeper(tmp_path / "rescued.db", clock)
    assert rescued.load(match.id) == match
    rescued.close()


def test_an_sqlite_that_is_too_old_is_named(path, clock, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(StoreError, match=r"needs 3\.32 or later"):
        manual_store(path, clock)
    assert not path.parent.exists()


def test_a_windows_share_is_not_the_host_of_a_uri():
    assert files.file_uri(PureWindowsPath(r"\\nas\games\a b.db")) == "file:////nas/games/a%20b.db"
    assert files.file_uri(PureWindowsPath(r"C:\games\a.db")) == "file:///C:/games/a.db"
