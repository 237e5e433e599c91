"""Renaming, banning and deleting players, voiding matches, and standings."""

from random import Random

import pytest
from attrs import evolve
from twisted.internet.defer import Deferred

from mesos.protocol.updates import Chat
from mesos.server.stored import NoticeAddress, StoredMatch, StoreError
from mesos.storage import names, voiding
from tests.storage.tables import Keeper, results_of, whole_game, with_record

DAY = 86400


def start(keeper, action, *arguments):
    return Deferred.fromCoroutine(action(keeper.store, *arguments))


def do(keeper, action, *arguments):
    return keeper.wait(start(keeper, action, *arguments))


def files_with(path, text):
    return [file.name for file in path.parent.iterdir() if text in file.read_bytes().lower()]


def ratings(keeper):
    return [(r.position, r.nickname, r.rating, r.matches) for r in keeper.ratings(0, 99).results]


@pytest.fixture
def club(keeper, monkeypatch):
    """Zebedee has left a trace in every place that can hold one."""
    monkeypatch.setattr(names, "ROWS_A_STEP", 2)
    keeper.close_match(keeper.seat("zebedee", "Ada").id)
    keeper.release("zebedee")
    for _ in range(3):
        keeper.play({"Ada": 90, "Zebedee": 50, "Bo": 10})
    said = [("Zebedee", "hi"), ("Ada", "Hello, ZEBEDEE!"), ("Ada", "well?")]
    chat = tuple(Chat(nickname=nickname, text=text) for nickname, text in said)
    keeper.advance(keeper.seat("Zebedee", "Ada", chat=chat), 3)
    keeper.save_match(with_record(keeper.seat("Ada", "Bo", "Zebedee", chat=chat), resigned=(2,)))
    keeper.lobby("MOSS", "Zebedee", "Bo", chat=chat)
    keeper.lobby("LONE", "Zebedee", "Elk (bot)")
    keeper.lobby("SHUT", "Ada", "Bo", removed=frozenset(["zebedee"]))
    keeper.save_token("zebedee", "Zebedee", b"his")
    return keeper


def test_a_new_name_takes_the_old_ones_place_everywhere(club, path):
    before, seats = ratings(club), len(club.seats("zebedee"))
    do(club, names.rename, "ZEBEDEE", "Zoë")
    assert files_with(path, b"zebedee") == []
    assert ratings(club) == [
        (n, name.replace("Zebedee", "Zoë"), *rest) for n, name, *rest in before
    ]
    assert (club.find_token(b"his"), len(club.seats("zoë"))) == ("Zoë", seats)
    assert club.record(2, "ada").players == ("Ada", "Zoë", "Bo")
    assert club.find_account("bo").missed_results[0].standings[1].nickname == "Zoë"
    assert [(c.nickname, c.text) for c in club.load(5).chat][:2] == [
        ("Zoë", "hi"),
        ("Ada", "Hello, Zoë!"),
    ]
    assert club.lobbies()[2].removed == {"zoë"}


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("Zebedee", "ADA", "taken"),
        ("Zebedee", "\u0410da", "looks too much"),
        ("Cy", "Di", "Nobody"),
    ],
)
def test_a_rename_that_cannot_be_changes_nothing(club, old, new, why):
    before = list(club.store.db.iterdump())
    with pytest.raises(StoreError, match=why):
        do(club, names.rename, old, new)
    assert list(club.store.db.iterdump()) == before


def test_a_deleted_name_is_nowhere_and_the_others_results_stand(club, path):
    club.set_notices("zebedee", NoticeAddress(url="https://ntfy.example/zebedee"))
    (_, *ada), _, (_, *bo) = ratings(club)
    assert do(club, names.delete, "Zebedee")
    assert files_with(path, b"zebedee") == []
    assert ratings(club) == [(1, *ada), (2, *bo)]
    page = club.ranking(3, False, 0, 99)
    assert ([row.position for row in page.results], page.total) == ([1, 1, 1, 4, 4, 4], 6)
    assert [match.place for match in club.past_matches("bo", 0, 9).results] == [3, 3, 3]
    assert (club.load(5), club.find_token(b"his")) == (None, None)
    assert [(x.code, len(x.members)) for x in club.lobbies()] == [("MOSS", 1), ("SHUT", 2)]
    assert not do(club, names.delete, "Zebedee")


def test_a_match_that_a_deleted_player_had_resigned_goes_on(club):
    do(club, names.delete, "Zebedee")
    club.restart()
    match = club.load(6)
    assert isinstance(match, StoredMatch)
    match = with_record(match, moves=whole_game(3).moves)
    club.finish_match(match, "played", results_of(match, [3, 2, 1]))
    assert {row.nickname for row in club.ranking(3, False, 0, 99).results} == {"Ada", "Bo"}
    assert [name for _, name, _, _ in ratings(club)] == ["Ada", "Bo"]


def test_a_ban_holds_even_a_nickname_that_nobody_has(keeper):
    keeper.call(names.ban, "Troll")
    keeper.restart()
    account = keeper.find_account("troll")
    assert (account.banned, account.free) == (True, False)
    keeper.call(names.unban, "TROLL")
    keeper.restart()
    assert keeper.find_account("troll") is None


@pytest.mark.parametrize("voided", [1, 9])
def test_voiding_leaves_what_there_would_be_without_the_match(
    keeper, tmp_path, clock, monkeypatch, voided
):
    """Matches go on ending while the ratings are worked out."""
    monkeypatch.setattr(voiding, "RESULTS_A_STEP", 4)
    monkeypatch.setattr(voiding, "PLAYERS_A_STEP", 1)
    random, without = Random(voided), Keeper(tmp_path / "without.db", clock)
    games = [
        {name: random.randint(1, 4) for name in random.sample("abcdefg", 3)} for _ in range(30)
    ]
    games[voided - 1]["once"] = 9
    for scores in games[:12]:
        keeper.play(scores)
    later = [keeper.seat(*scores) for scores in games[12:]]
    done = start(keeper, voiding.void_match, voided)
    for match, scores in zip(later, games[12:], strict=True):
        keeper.store.finish_match(match, "played", results_of(match, list(scores.values())))
        keeper.store.flush()
        keeper.store.flush()
    keeper.wait(done)
    for scores in games[: voided - 1] + games[voided:]:
        without.play(scores)
    assert ratings(keeper) == ratings(without)
    assert (keeper.ranking(4, False, 0, 9).total, keeper.missed("once")) == (0, [])
    assert not keeper.find_account("once").free
    with pytest.raises(StoreError, match="no match"):
        do(keeper, voiding.void_match, voided)
    without.close()


def test_standings_count_a_periods_real_matches(keeper, clock):
    keeper.play({"Cy": 200, "Ada": 1})
    clock.advance(DAY)
    keeper.play({"Ada": 90, "Bo": 80, "Cy": 70})
    keeper.play({"Bo": 500, "Elk (bot)": 1}, practice=True)
    at_once = keeper.seat("Cy", "Bo")
    keeper.finish_match(at_once, "forfeit", results_of(at_once, [1, 0]))
    clock.advance(2 * DAY - 1)
    keeper.play({"Bo": 60, "Ada": 50, "Di": 40})
    clock.advance(1)
    keeper.play({"Di": 200, "Ada": 1})
    page = keeper.standings("2027-01-02", "2027-01-03", 0, 3)
    assert [
        (r.position, r.nickname, r.matches, r.wins, r.mean_place, r.best_score)
        for r in page.results
    ] == [
        (1, "Ada", 2, 1, 1.5, 90),
        (1, "Bo", 2, 1, 1.5, 80),
        (3, "Cy", 1, 0, 3, 70),
    ]
    assert keeper.standings("2027-01-02", "2027-01-03", 9, 3) == evolve(page, results=(), offset=9)
    assert keeper.standings(None, None, 0, 1).results[0].nickname == "Bo"
