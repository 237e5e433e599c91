"""Results, rankings and replays."""

import pytest
from twisted.internet.defer import Deferred

from mesos.presentation.follower import ASK_WHO_EVERY
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.rules import replay
from tests.support.presenters import drawn, refused, text


@pytest.fixture
def finished(club):
    players = club.match(3, hints="on")
    club.play(players)
    return players


def test_the_result_stays_until_the_player_goes_back_to_the_tables(club, finished):
    ada, *_ = finished
    view = ada.home
    assert [standing.place for standing in view.standings] == sorted(
        r.place for r in view.over.standings
    )
    assert [player.seat for player in view.sheet.headings[1:]] == [s.seat for s in view.standings]
    totals = dict(zip(view.sheet.headings[1:], view.sheet.rows[-1][1:], strict=True))
    assert totals == {series.label: series.values[-1] for series in view.scores.series}
    assert [text(line) for line in view.scores.reading(10)] == [
        "After round 10",
        *(f"{player.nickname}: {text(total)}" for player, total in totals.items()),
    ]
    club.do(ada, "board")
    assert (ada.home.name, ada.home.prompt, ada.home.choosable) == ("match", view.headline, ())
    club.do(ada, "tables")
    assert text(ada.home.last) == f"Last match: {text(view.headline)}"
    club.do(ada, "results")
    assert ada.home.name == "result"


def test_the_rankings_are_right_before_their_first_reply(club, finished):
    ada, *_ = finished
    Deferred.fromCoroutine(ada.perform("ranking"))
    view = ada.screen
    assert (view.rows, text(view.empty), view.span) == ((), "Loading…", None)
    assert all(action.closed for action in view.actions if action.group == "paging")
    club.settle()
    assert text(ada.screen.listing.title) == "Best 3-player practice scores"
    assert [row.mine for row in ada.screen.rows].count(True) == 1


def test_pages_turn_as_far_as_there_are_rows(club, finished):
    ada, *_ = finished
    ada.page_size = 2
    club.do(ada, "who")
    spans = [text(ada.screen.span)]
    for id in "more", "previous", "last":
        club.do(ada, id)
        spans.append(text(ada.screen.span))
    assert spans == ["1 to 2 of 3", "3 to 3 of 3"] * 2
    with refused("no further page"):
        club.do(ada, "more")


def test_a_slow_reply_does_not_replace_that_of_a_later_filter(club, finished):
    ada, *_ = finished
    club.do(ada, "ranking")
    for request in ("size", "2"), ("size", "3"), ("practice", "off"):
        Deferred.fromCoroutine(ada.perform(*request))
    titles = set()
    club.watch(ada, lambda: ada.page and titles.add(text(ada.screen.listing.title)))
    club.settle()
    assert titles == {"Best 3-player scores"}


def test_a_past_match_is_replayed_from_its_row_and_back_returns_to_the_list(club, finished):
    ada, *_ = finished
    club.do(ada, "matches")
    [action] = [a for a in ada.screen.rows[0].actions if a.id == "replay"]
    club.do(ada, action.id, action.argument)
    assert drawn(ada.screen)["step-back"].closed
    club.do(ada, "round")
    assert (ada.screen.board.position.round, ada.screen.board.seat) == (2, 0)
    club.do(ada, "go-to", str(ada.screen.cursor.last))
    assert ada.screen.board.log == ada.match_view.board.log
    club.do(ada, "back")
    assert ada.screen.tab == "matches"


def test_the_cursor_leaps_from_round_to_round_and_stops_at_the_ends(club, finished):
    ada, *_ = finished
    cursor = ReplayCursor(replay(club.run(ada.client.record(ada.model.match.id))))
    rounds = []
    for _ in range(11):
        cursor.leap(1)
        rounds.append(cursor.position.round)
    assert (rounds, cursor.position.phase) == ([*range(2, 11), 10, 10], "over")
    cursor.step(-1)
    cursor.leap(-1)
    assert cursor.rows == (cursor.position.upper, cursor.position.lower)
    cursor.step(-1000)
    assert cursor.number == 0


def test_a_page_closes_when_the_match_begins_beneath_it(club):
    host, guest = club.lobby()
    club.do(guest, "settings")
    club.do(host, "start")
    assert guest.screen.name == "match"


def test_the_list_of_who_is_online_keeps_itself_fresh_while_it_is_open(club):
    ada = club.sign_in("Ada")
    club.do(ada, "who")
    unchanged = ada.revision
    club.advance(ASK_WHO_EVERY)
    assert ada.revision == unchanged
    club.sign_in("Bo")
    club.advance(ASK_WHO_EVERY)
    assert len(ada.screen.rows) == 2
    timers = len(club.clock.getDelayedCalls())
    club.do(ada, "back")
    assert len(club.clock.getDelayedCalls()) == timers - 1
