"""A match from its deal to its end, through restarts and damage."""

import pytest
from attrs import evolve

from mesos.server.stored import DamagedMatch, StoreError
from tests.storage.tables import results_of, whole_game, with_record

DAY = 86400


def rows_of(keeper, id):
    db = keeper.store.db
    db.text_factory = bytes
    rows = [
        db.execute(f"SELECT * FROM {table} WHERE {column} = ?", [id]).fetchall()
        for table, column in [("matches", "id"), ("unfinished", "match"), ("moves", "match")]
    ]
    db.text_factory = str
    return rows


def test_a_match_comes_back_as_it_was_after_every_move(keeper):
    match = keeper.seat("Ada", "Bo", "Elk (bot)", practice=True, private=True)
    for number in range(len(whole_game(3).moves)):
        match = keeper.advance(match, 1)
        if number % 3 == 0:
            keeper.restart()
        assert keeper.load(match.id) == match


def test_who_resigned_and_who_waits_is_kept(keeper):
    match = keeper.advance(keeper.seat("Ada", "Bo", "Cy", "Di"), 3)
    match = evolve(with_record(match, resigned=(3, 1)), waiting=0)
    keeper.save_match(match)
    keeper.restart()
    assert keeper.load(1) == match


def test_a_move_stored_again_replaces_the_first(keeper):
    """As after a commit that reached the disk but was reported as failed."""
    match = keeper.seat("Ada", "Bo")
    keeper.add_move(match.id, 0, "F")
    keeper.add_move(match.id, 0, "B")
    assert keeper.load(1).record.moves == ("B",)
    keeper.restart()
    assert keeper.load(1).record.moves == ("B",)


def test_a_finished_match_leaves_only_its_record(keeper):
    match = keeper.advance(keeper.seat("Ada", "Bo"), 5)
    keeper.restart()
    match = with_record(keeper.advance(match, 5), moves=whole_game(2).moves)
    assert keeper.record(match.id, "ada") is None
    keeper.finish_match(match, "played", results_of(match, [1, 2]))
    keeper.restart()
    assert keeper.record(match.id, "stranger") == match.record
    assert rows_of(keeper, match.id)[1:] == [[], []]


def test_a_private_record_is_for_its_players(keeper):
    id = keeper.play({"Ada": 1, "Bo": 2}, private=True).match
    keeper.seat("Cy", "Di")
    assert keeper.record(id, "ada").players == ("Ada", "Bo")
    assert keeper.record(id, "cy") is None
    assert keeper.record(99, "ada") is None


def test_a_private_record_does_not_pass_to_a_nicknames_next_user(keeper):
    id = keeper.seat("Ada", "Bo", private=True).id
    keeper.close_match(id)
    keeper.release("ada")
    keeper.save_token("ada", "Ada", b"another")
    assert keeper.record(id, "ada") is None
    assert keeper.record(id, "bo") is not None


def test_finishing_twice_counts_once(keeper):
    match = keeper.seat("Ada", "Bo")
    first = keeper.finish_match(match, "played", results_of(match, [1, 2]))
    keeper.restart()
    assert keeper.finish_match(match, "played", results_of(match, [1, 2])) == first
    assert keeper.ranking(2, False, 0, 9).total == 2
    assert [row.matches for row in keeper.ratings(0, 9).results] == [1, 1]
    assert keeper.past_matches("ada", 0, 9).total == 1
    assert not keeper.close_match(match.id)


def test_a_match_that_was_never_stored_cannot_be_finished(keeper):
    match = evolve(keeper.seat("Ada", "Bo"), id=99)
    with pytest.raises(StoreError, match="no match 99"):
        keeper.finish_match(match, "played", results_of(match, [1, 2]))


@pytest.mark.parametrize("by", ["player", "host"])
def test_an_abandoned_match_has_a_record_and_no_results(keeper, by):
    match = keeper.advance(keeper.seat("Ada", "Bo"), 4)
    assert (
        keeper.close_match(match.id)
        if by == "host"
        else keeper.finish_match(match, "abandoned", ())
    )
    account = keeper.find_account("ada")
    assert (account.owned, account.last_table) == (False, None)
    assert [(over.ending, over.standings) for over in account.missed_results] == [("abandoned", ())]
    assert keeper.record(match.id, "ada") == match.record
    assert keeper.past_matches("ada", 0, 9).total == keeper.ratings(0, 9).total == 0


def test_only_matches_that_nobody_used_go_stale(keeper, clock):
    stale, kept, moved, saved = (keeper.seat(f"a{n}", f"b{n}") for n in range(4))
    stale = keeper.advance(stale, 3)
    clock.advance(20 * DAY)
    keeper.advance(moved, 1)
    keeper.save_match(saved)
    clock.advance(11 * DAY)
    assert keeper.close_stale_matches(keeper.store.served() - 30 * DAY, [kept.id]) == 1
    assert [bool(keeper.seats(f"a{n}")) for n in range(4)] == [False, True, True, True]
    assert keeper.record(stale.id, "a0") == stale.record


def test_a_player_who_returns_during_a_sweep_keeps_their_match(keeper, clock):
    keeper.seat("Ada", "Bo")
    match = keeper.seat("Cy", "Di")
    sweep = keeper.store.close_stale_matches(keeper.store.served() + 1, ())
    keeper.store.flush()
    assert keeper.load(2) == match
    assert keeper.wait(sweep) == 1
    assert keeper.load(2) == match


UNREADABLE = [
    "UPDATE matches SET record = '{\"format\": 1' WHERE id = 1",
    "UPDATE matches SET record = CAST(x'fffe' AS TEXT) WHERE id = 1",
    "UPDATE matches SET code = x'ff' WHERE id = 1",
    "UPDATE matches SET settings = '{\"players\": 9}' WHERE id = 1",
    "UPDATE seats SET state = 7 WHERE match = 1",
    "UPDATE seats SET account = NULL WHERE match = 1 AND seat = 1",
    "DELETE FROM seats WHERE match = 1 AND seat = 1",
    "DELETE FROM matches WHERE id = 1",
    "UPDATE unfinished SET resigned = 'who' WHERE match = 1",
    "UPDATE unfinished SET waiting = 5 WHERE match = 1",
    "UPDATE moves SET move = x'ff' WHERE match = 1 AND number = 2",
    "DELETE FROM moves WHERE match = 1 AND number = 2",
]
ILLEGAL = "UPDATE moves SET move = 'pass' WHERE match = 1 AND number = 0"


@pytest.mark.parametrize("damage", [*UNREADABLE, ILLEGAL])
def test_a_damaged_match_is_left_alone_and_harms_no_other(keeper, clock, damage):
    keeper.advance(keeper.seat("Ada", "Bo"), 5)
    sound = keeper.advance(keeper.seat("Cy", "Di"), 5)
    keeper.restart()
    keeper.store.db.execute(damage)
    before = rows_of(keeper, 1)
    keeper.restart()
    assert isinstance(keeper.load(1), DamagedMatch) == (damage != ILLEGAL)
    assert keeper.load(2) == sound
    assert keeper.close_stale_matches(keeper.store.served() + 1, ()) == 1
    assert rows_of(keeper, 1) == before

    assert keeper.close_match(1)
    assert keeper.seats("ada") == ()


def test_damage_to_a_finished_match_locks_nobody_out(keeper):
    id = keeper.play({"Ada": 1, "Bo": 2}).match
    keeper.store.db.execute("UPDATE matches SET game_over = '[', record = x'ff'")
    assert keeper.missed("ada") == []
    assert keeper.record(id, "ada") is None
    assert keeper.past_matches("ada", 0, 9).total == 1
