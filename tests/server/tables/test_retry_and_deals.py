from hashlib import sha256

import pytest
from attrs import evolve

from mesos.protocol.converter import STRICT
from mesos.protocol.values import DAY
from mesos.rules import Record, replay
from mesos.rules.named_deals import named_deal, named_seating
from mesos.server.lobby.dealing import utc_day
from tests.support.games import random_record


def solo(world, player, players=3, level="normal", **settings):
    player.ask("CREATE_LOBBY", players=players, **settings)
    player.ask("FILL_WITH_BOTS", level=level)
    player.ask("START_LOBBY")
    return player


def without_names(update):
    players = [player | {"nickname": ""} for player in update["state"]["players"]]
    return update["state"] | {"players": players}


def test_a_finished_match_is_retried_against_bots_from_any_move_and_never_ranked(world):
    _, ada = table = world.match(patience=60)
    world.play(table)
    then = ada.heard("GAME_UPDATE")[30]
    ada.inbox.clear()
    world.chooser.stuck = True
    ada.ask("RETRY", match=1, moves=30)
    assert ada.types == ["GAME_STARTED", "GAME_UPDATE", "PRESENCE", "OK"]
    started = ada.last("GAME_STARTED")
    assert (started["match"], started["seat"], started["hints"]) == (2, 1, True)
    assert started["bots"] == {"Flint (bot)": "normal"}
    assert without_names(ada.update) == without_names(then)
    world.crash()
    ada = world.rejoin(ada)
    world.play([ada])
    assert ada.last("GAME_OVER")["practice"]
    assert ada.ask("GET_RANKING", players=2, practice=True)["total"] == 0


@pytest.mark.parametrize(
    ("players", "seated"),
    [
        (("Zed", "Ember (bot)", "Ada"), ["Flint (bot)", "Ember (bot)", "Ada"]),
        (("Ada", "\x1b" * 99, "Moss (bot)"), ["Flint (bot)", "Ochre (bot)", "Ada"]),
        (("Moss (bot)",) * 3, ["Moss (bot)", "Flint (bot)", "Ada"]),
    ],
)
def test_a_saved_record_is_played_on_in_any_seat_and_never_ranked(world, players, seated):
    record, ada = evolve(random_record(3, seed=2), players=players), world.sign_in("Ada")
    ada.ask("RETRY", record=STRICT.unstructure(record), seat=2, moves=60)
    assert [player["nickname"] for player in ada.update["state"]["players"]] == seated
    world.crash()
    ada = world.rejoin(ada)
    world.play([ada])
    assert ada.ask("GET_RECORD", match=1)["record"]["moves"][:60] == list(record.moves[:60])
    assert ada.ask("GET_RANKING", players=3, practice=True)["total"] == 0


def test_a_retry_of_a_bad_record_is_refused(world):
    record, ada = STRICT.unstructure(random_record(2, seed=2)), world.sign_in("Ada")
    for wrong in {"record": record | {"deck": []}}, {"seat": 2}, {"match": 1}, {"record": None}:
        refusal = ada.request("RETRY", **{"record": record, "moves": 0} | wrong)
        assert refusal["payload"]["code"] == "MALFORMED"
    assert ada.ask("LIST_SEATS")["results"] == []


def test_undo_replaces_a_match_of_ones_own_and_keeps_its_bots(world):
    ada = solo(world, world.sign_in("Ada"), level="hard")
    world.play([ada], moves=4)
    version = ada.update["version"]
    sam = world.sign_in("Sam")
    sam.ask("WATCH", match=1)
    ada.move()
    ada.ask("RETRY", match=1, moves=version)
    assert (ada.match, ada.update["version"], ada.to_move) == (2, version, True)
    assert set(ada.last("GAME_STARTED")["bots"].values()) == {"hard"}
    assert [seat["match"] for seat in ada.ask("LIST_SEATS")["results"]] == [2]
    assert sam.last("GAME_OVER")["ending"] == "abandoned"
    world.crash()
    assert not ada.heard("GAME_OVER") and not world.rejoin(ada).heard("GAME_OVER")


def test_a_retry_shows_nobody_the_deal_of_a_match_that_goes_on(world):
    first, second = world.match()
    assert first.request("RETRY", match=1, moves=0)["payload"]["reason"] == "retry_not_alone"
    first.move()
    third, *_ = world.match(3, nicknames=["Cy", "Di", "Ed"])
    third.ask("RESIGN")
    assert third.refused("RETRY", match=2, moves=0) == "NOT_FOUND"
    second.ask("RESIGN")
    assert third.refused("RETRY", match=1, moves=0) == "NOT_FOUND"


def test_a_retry_needs_a_position_to_play_on_from(world):
    ada = solo(world, world.sign_in("Ada"))
    assert ada.refused("RETRY", match=1, moves=50) == "NOT_ALLOWED"
    world.play([ada])
    assert ada.refused("RETRY", match=1, moves=ada.update["version"]) == "NOT_ALLOWED"


def test_a_retry_that_cannot_be_stored_leaves_the_match_as_it_was(world):
    ada = solo(world, world.sign_in("Ada"))
    world.store.fail_writes = True
    assert ada.refused("RETRY", match=1, moves=0) == "STORAGE_FAILED"
    world.store.fail_writes = False
    ada.move()


def test_a_named_deal_gives_the_same_cards_and_seats_on_any_server(make_world):
    seen = []
    for seed, name in enumerate(["Mammoth hunt", " mammoth  HUNT", "Mammoth hunts"]):
        world = make_world(seed=seed)
        ada = solo(world, world.sign_in("Ada"), players=4, deal=name)
        seen.append((ada.seat, ada.heard("GAME_UPDATE")[0]["state"]))
    assert seen[0] == seen[1] != seen[2]


def test_named_deals_never_change():
    """Players share these names, so this digest must hold in every later version."""
    deals = [(named_deal("2027-01-04", n), named_seating("2027-01-04", n)) for n in range(2, 6)]
    text = repr([(deal.deck, deal.buildings, seating) for deal, seating in deals])
    assert sha256(text.encode()).hexdigest()[:16] == "43eacd5c5a589d22"


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_named_deal_is_a_proper_one(players):
    [start] = replay(Record.of(tuple("ABCDE"[:players]), named_deal("x", players)))
    assert start.position.round == 1


def test_a_named_deal_among_people_is_practice(world):
    assert world.match(deal="x")[0].last("GAME_STARTED")["practice"]


def test_the_daily_list_has_each_players_first_try_at_the_proper_table(world):
    today = utc_day(world.clock.seconds())
    ada, bo, cy = map(world.sign_in, ["Ada", "Bo", "Cy"])
    world.play([solo(world, ada, deal=today)])
    score = ada.last("GAME_OVER")["standings"][ada.seat]["prestige"]
    world.play([solo(world, ada, deal=today)])
    world.play([solo(world, bo, deal=today, level="easy")])
    world.skip(DAY)
    world.play([solo(world, cy, deal=today)])
    assert ada.ask("GET_DAILY")["results"] == []
    daily = ada.ask("GET_DAILY", date=today)
    assert [(row["nickname"], row["score"]) for row in daily["results"]] == [("Ada", score)]
    assert ada.refused("GET_DAILY", date="today") == "MALFORMED"
