from random import Random

import pytest
from attrs import evolve

from mesos.bots import levels
from mesos.bots.arena.contest import Contest, play_games
from mesos.bots.arena.spec import parse_bot_spec
from mesos.bots.engine.deliberation import settle
from mesos.bots.engine.network import read_networks
from mesos.bots.engine.rounds import open_table
from mesos.bots.engine.search import RoundSearch, likely_end
from mesos.rules import (
    EVENTS,
    Deal,
    Tribe,
    apply_move,
    legal_moves,
    play,
    set_up,
    shuffle,
    standings,
)
from mesos.rules.deal import seen_cards
from tests.bots.helpers import counting_clock, positions

LEVELS = ("easy", "normal", "hard")


def choose(level, position, seed=0, seconds=0.03):
    return levels.choose(level, position, Random(seed), seconds, counting_clock())


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("level", LEVELS)
def test_moves_are_legal_and_leave_the_position_alone_even_around_skipped_turns(level, players):
    for position in positions(players, seed=players, skips=0.15)[:: players - 1]:
        before = position.copy()
        assert choose(level, position) in legal_moves(position)
        assert position == before


@pytest.mark.parametrize("level", LEVELS)
def test_bots_do_not_peek(level):
    """Reordering the undrawn deck changes no choice, given the same seed and amount of search."""
    deal, random = shuffle(2, Random(5)), Random(6)
    position, _ = set_up("AB", deal)
    moves = []
    while position.round < 8:
        seen = seen_cards(position)
        drawn = tuple(card for card in deal.deck if card in seen)
        other = shuffle(2, random)
        reordered = Deal(
            drawn + tuple(card for card in other.deck if card not in seen),
            deal.buildings[: position.era] + other.buildings[position.era :],
        )
        assert reordered.deck != deal.deck
        twin, _ = set_up("AB", reordered)
        for move in moves:
            twin, _ = play(twin, reordered, move)
        moves.append(choose(level, position, len(moves), seconds=0.05))
        assert choose(level, twin, len(moves) - 1, seconds=0.05) == moves[-1]
        position, _ = play(position, deal, moves[-1])


@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("normal", "easy")])
def test_each_quick_level_beats_the_one_below(better, worse):
    entrants = (parse_bot_spec(better), parse_bot_spec(worse))
    contest = Contest(entrants=entrants, games=20, seed=1, timeout=1)
    assert sum(game.standings[0].place == 1 for game in play_games(contest, range(1, 21))) >= 16


def test_hard_outscores_normal():
    margin = 0
    for game in range(12):
        deal, seat = shuffle(2, Random(game // 2)), game % 2
        position, _ = set_up("AB", deal)
        while position.turn is not None:
            level = "hard" if position.turn == seat else "normal"
            position, _ = play(position, deal, choose(level, position, seconds=0.03))
        margin += standings(position)[seat].prestige - standings(position)[1 - seat].prestige
    assert margin / 12 > 5


def minimax(position, seat):
    if position.turn is None:
        return settle(position, seat).lead
    leads = [minimax(apply_move(position, move)[0], seat) for move in legal_moves(position)]
    return max(leads) if position.turn == seat else min(leads)


def test_with_slack_enough_the_search_finds_what_plain_minimax_does():
    for position in positions(2, seed=1):
        if position.phase == "pick":
            search = RoundSearch(*open_table(position, read_networks()[2]))
            search.grow(search.root, 1000)
            lead = search.root.end.leads[position.turn]
            assert lead == pytest.approx(minimax(position, position.turn))


def last_pick(**changes):
    """Seat 0 has the last pick of a two-player game."""
    position, _ = set_up("AB", shuffle(2, Random(0)))
    finals = ("ritual-3", "sustenance-3")
    settings = {
        "round": 10,
        "era": 3,
        "phase": "pick",
        "order": [1, None],
        "track": {"C": 0},
        "upper_picks": 1,
        "lower": (),
        "discarded": tuple(card for card in EVENTS if card not in finals),
    }
    return evolve(position, **settings | changes | {"upper": finals + changes["upper"]})


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(
    ("rival", "best"), [("shaman-2a", "shaman-3b"), ("hunter-1c", "artist-3a")]
)
def test_a_shaman_is_taken_when_it_turns_the_ritual(level, rival, best):
    tribes = [Tribe.of(["artist-1a", "shaman-1a"]), Tribe.of([rival])]
    position = last_pick(upper=("artist-3a", "shaman-3b"), tribes=tribes, food=[9, 9])
    assert choose(level, position) == best


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("food", "best"), [(0, "gatherer-3a"), (9, "builder-3a")])
def test_a_gatherer_is_taken_when_the_tribe_would_starve(level, food, best):
    tribes = [Tribe.of(["hunter-1c", "hunter-2b", "hunter-2c"]), Tribe.of([])]
    position = last_pick(upper=("builder-3a", "gatherer-3a"), tribes=tribes, food=[food, 9])
    assert choose(level, position) == best


def test_hard_stops_when_its_time_is_up_and_at_once_when_there_is_no_choice():
    for position in positions(4, seed=1)[:12]:
        clock = counting_clock()
        levels.hard(position, Random(0), 0.05, clock)
        assert clock() < 0.055
    clock = counting_clock()
    levels.hard(last_pick(upper=("artist-3a", "artist-3b")), Random(0), 60, clock)
    assert clock() < 0.005


def test_with_no_time_at_all_hard_still_expects_its_totem_to_be_answered():
    for position in positions(3, seed=2):
        if position.phase == "place":
            table, draft = open_table(position, read_networks()[3])
            leads = {
                tile: likely_end(table, table.after(draft, tile)).leads[position.turn]
                for tile in legal_moves(position)
            }
            assert leads[choose("hard", position, seconds=0)] == max(leads.values())
