"""The engine's own account of a round, held against the rules."""

from random import Random

import pytest

from mesos.bots.engine.evaluation import Seat, totals_of
from mesos.bots.engine.model import FACES, end_score
from mesos.bots.engine.network import read_networks
from mesos.bots.engine.rounds import NextRound, open_table
from mesos.rules import (
    BUILDINGS,
    PASS,
    SKIP,
    Tribe,
    apply_move,
    legal_moves,
    refill,
    set_up,
    shuffle,
)
from mesos.rules.cards import CHARACTERS, ROUNDS
from mesos.rules.scoring import tribe_score


def kinds(position, moves):
    return {(FACES.get(move, move), move in position.upper) for move in moves}


def seats_of(position):
    tribes = [totals_of(FACES[card] for card in tribe.cards) for tribe in position.tribes]
    return list(map(Seat, tribes, position.food, position.prestige))


def rounds_played(players, seed):
    """Plays a game rich in buildings by the rules and by the engine, and compares each choice."""
    random, network = Random(seed), read_networks()[players]
    deal = shuffle(players, random)
    position, _ = set_up("ABCDE"[:players], deal)
    position.food = [food + seed % 3 * 15 for food in position.food]
    while True:
        first, (table, draft) = position, open_table(position, network)
        while position.turn is not None:
            legal = legal_moves(position)
            assert draft.seat == position.turn
            assert kinds(position, table.moves(draft)) == kinds(position, legal)
            move = random.choices(legal, [5 if m in BUILDINGS else 1 for m in legal])[0]
            skipped = random.random() < 0.03
            position, _ = apply_move(position, SKIP if skipped else move)
            if position.turn is not None and (skipped or random.random() < 0.2):
                first, (table, draft) = position, open_table(position, network)
            elif skipped:
                draft = table.after(draft, PASS) if not draft.waiting else None
            else:
                draft = table.after(draft, move)
        if draft is not None:
            assert draft.seat is None
            yield first, table, table.play_out(draft), position, deal
        if position.phase == "over":
            return
        position, _ = refill(position, deal)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_round_ends_as_it_does_by_the_rules(players):
    for seed in range(12):
        for _, table, end, position, _ in rounds_played(players, seed):
            assert list(end.order) == position.order
            if position.phase == "over":
                assert [int(worth // 1) for worth in end.worths] == position.prestige
            else:
                assert table.evaluator.after_events(end.holdings) == seats_of(position)
                again, draft = open_table(position, table.evaluator.network)
                assert again.play_out(draft).worths == end.worths


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_next_round_that_is_known_is_dealt_as_it_is_by_the_rules(players):
    known = set()
    for seed in range(3):
        for first, table, end, position, deal in rounds_played(players, seed):
            if first.round < ROUNDS and (coming := NextRound.after(first, table)).known:
                known.add(first.round)
                imagined, draft = coming.open(end, next(coming.draws(Random(0))))
                real, real_draft = open_table(refill(position, deal)[0], table.evaluator.network)
                assert imagined.calendar == real.calendar
                assert sorted(imagined.dealt.upper) == sorted(real.dealt.upper)
                assert sorted(imagined.dealt.lower) == sorted(real.dealt.lower)
                assert [h.seat for h in draft.holdings] == [h.seat for h in real_draft.holdings]
                assert draft.waiting == real_draft.waiting
    assert ROUNDS - 1 in known


def test_any_tribe_scores_and_eats_as_it_does_by_the_rules():
    random = Random(0)
    for _ in range(300):
        cards = random.sample([*CHARACTERS, *BUILDINGS], random.randrange(40))
        tribe, totals = Tribe.of(cards), totals_of(FACES[card] for card in cards)
        assert end_score(totals) == tribe_score(tribe)
        assert (max(0, totals.appetite), totals.stars) == (tribe.sustenance_bill(), tribe.stars)
