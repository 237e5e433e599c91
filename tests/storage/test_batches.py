"""Order, shared transactions and failures."""

import sqlite3
from contextlib import closing

import pytest
from twisted.internet.defer import gatherResults

from mesos.server.stored import StoreError
from tests.storage.tables import dealt, results_of


def outcomes(keeper, *calls):
    """Each call's result or error, in the order of firing."""
    fired = []
    for call in calls:
        call.addCallbacks(fired.append, lambda failure: fired.append(failure.type))
    assert fired == []
    assert keeper.store.flush()
    return fired


def test_calls_take_effect_and_fire_in_order(keeper):
    id, store = keeper.seat("Ada", "Bo").id, keeper.store
    fired = outcomes(
        keeper,
        store.add_move(id, 0, "F"),
        store.load_match(1),
        store.add_move(id, 1, "B"),
        store.load_match(1),
    )
    assert [r and r.record.moves for r in fired] == [None, ("F",), None, ("F", "B")]
    assert not store.flush()


def test_waiting_moves_share_one_statement(keeper):
    statements = []
    keeper.store.db.set_trace_callback(statements.append)
    assert outcomes(keeper, *(keeper.store.add_move(id, 0, "F") for id in range(25))) == [None] * 25
    assert len(statements) == 1


def test_a_write_can_be_read_by_others_when_it_fires(keeper, path):
    def count(_):
        with closing(sqlite3.connect(path)) as other:
            return other.execute("SELECT count(*) FROM accounts").fetchone()[0]

    first = keeper.store.save_token("ada", "Ada", b"hash").addCallback(count)
    assert outcomes(keeper, first, keeper.store.save_token("bo", "Bo", b"hash")) == [2, None]


def test_a_crash_loses_only_what_had_not_fired(keeper):
    match = keeper.advance(keeper.seat("Ada", "Bo"), 2)
    waiting = keeper.store.add_move(match.id, 2, "pass")
    keeper.restart()
    assert not waiting.called
    assert keeper.load(1) == match


def test_a_failing_call_spares_the_rest_of_its_batch(keeper, logged_errors):
    id, store = keeper.seat("Ada", "Bo").id, keeper.store
    assert outcomes(
        keeper,
        store.add_move(id, 0, "F"),
        store.add_move(id, 1, "\ud800"),
        store.create_match(dealt("Ada", "Nobody")),
        store.free_nickname("bo"),
    ) == [None, StoreError, StoreError, True]
    assert keeper.load(1).record.moves == ("F",)
    assert len(logged_errors) == 1
    logged_errors.clear()


def test_a_callback_that_raises_spares_the_rest(keeper):
    broken = keeper.store.add_move(1, 0, "F").addCallback(lambda _: 1 / 0)
    assert outcomes(keeper, broken, keeper.store.add_move(2, 0, "F")) == [ZeroDivisionError, None]


def test_reads_go_on_while_writes_fail_and_see_none_of_them(keeper):
    match, store = keeper.advance(keeper.seat("Ada", "Bo"), 2), keeper.store
    store.fail_writes = True
    *writes, loaded = outcomes(
        keeper,
        store.add_move(match.id, 2, "pass"),
        store.finish_match(match, "played", results_of(match, [1, 2])),
        store.load_match(1),
    )
    assert (writes, loaded.record) == ([StoreError, StoreError], match.record)
    store.fail_writes = False
    match = keeper.advance(match, 2)
    assert keeper.load(1) == match


def test_a_full_database_refuses_moves_and_then_recovers(keeper):
    id, db = keeper.seat("Ada", "Bo").id, keeper.store.db
    db.execute("PRAGMA max_page_count = 1")  # Which means no more than it has.
    stored = 0
    with pytest.raises(StoreError, match="disk is full"):
        for stored in range(1000):
            keeper.add_move(id, stored, "F")
    assert len(keeper.load(1).record.moves) == stored > 0
    db.execute("PRAGMA max_page_count = 100000")
    keeper.add_move(id, stored, "B")
    keeper.restart()
    assert keeper.load(1).record.moves == ("F",) * stored + ("B",)


def test_a_commit_that_finds_no_room_changes_nothing(keeper, path):
    """Here the system refuses the write, and only when the transaction commits."""
    resource = pytest.importorskip("resource")
    match, store = keeper.advance(keeper.seat("Ada", "Bo"), 2), keeper.store
    results = results_of(match, [1, 2])
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    room = path.with_name("server.db-wal").stat().st_size + 1000
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        writes = outcomes(
            keeper,
            store.add_move(match.id, 2, "pass"),
            store.finish_match(match, "played", results),
        )
        ranking = keeper.ranking(2, False, 0, 9)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (writes, ranking.total) == ([StoreError, StoreError], 0)
    assert keeper.load(1) == match
    assert keeper.finish_match(match, "played", results).standings[0].out_of == 2


def test_a_batch_waits_only_once_for_another_programs_lock(keeper, path):
    attempts = []
    keeper.store.db.set_trace_callback(attempts.append)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        moves = [keeper.store.add_move(id, 0, "F") for id in range(25)]
        assert outcomes(keeper, *moves) == [StoreError] * 25
    assert len(attempts) <= 2
    keeper.add_move(1, 0, "F")


def test_closing_finishes_what_waits_and_refuses_the_rest(keeper):
    id, store = keeper.seat("Ada", "Bo").id, keeper.store
    closing = gatherResults([store.add_move(id, 0, "F"), store.close()])
    for late in (store.add_move(id, 1, "B"), store.load_match(id)):
        assert late.addErrback(lambda failure: failure.type).result is StoreError
    keeper.wait(closing)
    keeper.close()
    keeper.restart()
    assert keeper.load(1).record.moves == ("F",)


def test_no_move_waits_for_a_page_of_results(keeper):
    match, statements = keeper.seat("Ada", "Bo"), []
    keeper.store.finish_match(match, "played", results_of(match, [1, 2]))
    assert keeper.ranking(2, False, 0, 9).total == 2
    keeper.store.db.set_trace_callback(statements.append)
    keeper.ranking(2, False, 0, 9), keeper.ratings(0, 9), keeper.past_matches("ada", 0, 9)
    keeper.daily_ranking("2027-01-01", 0, 9), keeper.standings(None, None, 0, 9)
    assert set(statements) == {"BEGIN", "COMMIT"}
