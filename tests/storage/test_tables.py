"""Many seats, stored lobbies, chat, retries, the daily deal and served time."""

import pytest
from attrs import evolve

from mesos.protocol.updates import Chat
from mesos.server.stored import CHAT_KEPT, SeatState, StoreError
from tests.storage.tables import NEW_YEAR, dealt, results_of, turns, whole_game, with_record

DAY = 86400


def said(*texts):
    return tuple(Chat(nickname="Ada", text=str(text)) for text in texts)


def test_seats_that_wait_for_a_player_come_first_and_the_longest_waiting_before(keeper, clock):
    matches = []
    for moves in (1, 0, 1, 0):
        matches.append(keeper.advance(keeper.seat("Ada", "Bo", patience=DAY), moves).id)
        clock.advance(10)
    keeper.lobby("MOSS", "Cy", "Ada")
    keeper.restart()
    assert [(s.match, s.your_turn, s.since - NEW_YEAR) for s in keeper.seats("ada")] == [
        (matches[1], True, 10),
        (matches[3], True, 30),
        (matches[0], False, 0),
        (matches[2], False, 20),
        (None, False, 40),
    ]
    assert [(s.code, s.members, s.seat) for s in keeper.seats("cy")] == [("MOSS", ("Cy", "Ada"), 0)]


def test_listing_seats_and_starting_do_not_grow_with_other_matches(keeper):
    """Counted in steps of SQLite's machine, which unlike time are the same on every run."""

    def steps():
        counted = []
        keeper.store.db.set_progress_handler(lambda: counted.append(1), 1)
        keeper.store._tidy(keeper.store.db)
        keeper.matches_to_resume(), keeper.close_stale_matches(1, ())
        keeper.find_account("ada"), keeper.seats("ada"), keeper.load_match(1)
        keeper.store.db.set_progress_handler(None, 1)
        return len(counted)

    keeper.advance(keeper.seat("Ada", "Bo", patience=DAY), 3)
    few = steps()
    for number in range(50):
        keeper.advance(keeper.seat("Bo", f"p{number}", patience=DAY), 1)
    assert steps() < few * 1.1


def test_who_made_each_move_and_each_seats_state_are_kept(keeper, clock):
    match = keeper.seat("Ada", "Bo", patience=DAY)
    for number, made_by in enumerate([None, "clock", "stand-in"]):
        clock.advance(5)
        move = whole_game(2).moves[number]
        keeper.add_move(match.id, number, move, turns(2)[number + 1], made_by, number == 2)
        match = evolve(match, record=match.record.with_move(move, made_by))
    assert keeper.matches_to_resume() == (match.id,)
    away = evolve(match.seats[1], state=SeatState(stand_in=True, forfeit_left=7))
    match = evolve(match, seats=(match.seats[0], away))
    keeper.save_match(match)
    keeper.restart()
    assert keeper.load_match(match.id) == evolve(match, turn_began=15, turn_date=NEW_YEAR + 15)
    assert keeper.matches_to_resume() == ()


def test_a_patient_match_never_goes_stale(keeper, clock):
    keeper.seat("Ada", "Bo", patience=DAY)
    clock.advance(400 * DAY)
    assert keeper.close_stale_matches(keeper.store.served(), ()) == 0


def test_a_lobby_keeps_its_members_nicknames_until_it_is_gone(keeper, clock):
    clock.advance(9)
    lobby = keeper.lobby("MOSS", "Ada", "Elk (bot)", removed=frozenset("ab"), chat=said("hi"))
    keeper.add_chat("MOSS", *said("again"))
    keeper.set_last_table("ada", "MOSS")
    keeper.restart()
    assert keeper.lobbies() == (evolve(lobby, used=9, chat=said("hi", "again")),)
    assert keeper.find_account("ada").last_table == "MOSS"
    keeper.delete_lobby("MOSS")
    assert keeper.find_account("ada").last_table is None
    keeper.restart()
    assert (keeper.lobbies(), keeper.find_account("ada")) == ((), None)


def test_a_match_replaces_its_lobby_and_follows_those_who_were_there(keeper):
    keeper.lobby("FERN", "Ada", "Bo", "Cy")
    keeper.set_last_table("bo", "FERN")
    id = keeper.create_match(dealt("Ada", "Bo", "Cy"), at_table=["ada"])
    assert [keeper.find_account(key).last_table for key in ("ada", "bo", "cy")] == [id, id, None]
    assert (keeper.lobbies(), [seat.match for seat in keeper.seats("cy")]) == ((), [id])


def test_the_last_lines_of_chat_last_as_long_as_their_table(keeper):
    match = keeper.seat("Ada", "Bo", chat=said(*range(CHAT_KEPT)))
    keeper.add_chat(match.id, *said("more"))
    assert keeper.load(match.id).chat == said(*range(1, CHAT_KEPT), "more")
    keeper.close_match(match.id)
    keeper.add_chat(match.id, *said("gg"))
    keeper.add_chat("NONE", *said("lost"))
    assert keeper.store.db.execute("SELECT * FROM chat").fetchall() == []


def test_a_retry_replaces_its_source_and_is_never_ranked(keeper):
    source = keeper.advance(keeper.seat("Ada", "Elk (bot)", practice=True), 6)
    retry = with_record(evolve(source, retry_of=source.id), moves=source.record.moves[:3])
    retry = evolve(retry, id=keeper.create_match(retry, replaces=source.id))
    assert [(s.match, s.turn) for s in keeper.seats("ada")] == [(retry.id, turns(2)[3])]
    assert keeper.missed("ada") == []
    retry = keeper.advance(retry, 2)
    assert keeper.load(retry.id) == retry
    over = keeper.finish_match(retry, "played", results_of(retry, [2, 1]))
    assert (over.standings[0].position, keeper.ranking(2, True, 0, 9).total) == (None, 0)


def test_the_daily_ranking_holds_only_first_tries(keeper):
    def play(name, score, day="2027-01-01"):
        keeper.play({name: score, "Elk (bot)": 0, "Fox (bot)": 0}, practice=True, daily=day)

    play("Ada", 10)
    play("Ada", 90)
    play("Bo", 20)
    play("Cy", 99, day="2027-01-02")
    given_up = keeper.seat("Cy", "Elk (bot)", "Fox (bot)", practice=True, daily="2027-01-01")
    keeper.close_match(given_up.id)
    play("Cy", 50)
    page = keeper.daily_ranking("2027-01-01", 0, 9)
    assert [(r.position, r.nickname, r.score) for r in page.results] == [
        (1, "Bo", 20),
        (2, "Ada", 10),
    ]


@pytest.mark.parametrize("end", ["close", "keep_time"])
def test_served_time_stands_still_while_the_server_is_down(keeper, clock, end):
    clock.advance(100)
    getattr(keeper.store, end)()
    while keeper.store.flush():
        pass
    clock.advance(365 * DAY)
    keeper.restart()
    clock.advance(1)
    assert keeper.store.served() == 101


def test_served_time_stands_still_while_the_disk_fails(keeper, clock):
    store, readings = keeper.store, []
    store.fail_writes = True
    with pytest.raises(StoreError):
        keeper.add_move(1, 0, "F")
    for failing in (True, False, False):
        store.fail_writes = failing
        clock.advance(5)
        store.keep_time()
        store.flush()
        readings.append(store.served())
    assert readings == [0, 0, 5]


def test_a_crash_does_not_put_served_time_back_before_the_last_move(keeper, clock):
    match = keeper.seat("Ada", "Bo", patience=2)
    clock.advance(30)
    keeper.advance(match, 1)
    keeper.restart()
    assert keeper.store.served() == keeper.load_match(match.id).turn_began == 30
