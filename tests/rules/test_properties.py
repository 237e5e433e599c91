"""What holds in every game, checked over seeded random ones."""

from copy import deepcopy
from itertools import pairwise
from random import Random

import pytest

from mesos.rules import (
    BUILDINGS,
    CARDS,
    EVENTS,
    PASS,
    SKIP,
    TILES,
    Record,
    apply_move,
    imagine_deal,
    legal_moves,
    play,
    replay,
    why_not,
)
from mesos.rules.deal import seen_cards
from mesos.rules.foresight import forecasts, outcome, preview_card, preview_tile, still_to_come
from tests.support.games import random_record


@pytest.fixture(scope="module", params=[(n, seed) for n in (2, 3, 4, 5) for seed in range(4)])
def game(request):
    players, seed = request.param
    record = random_record(players, seed, skips=0.1 if seed == 0 else 0)
    return record, replay(record)


def test_cards_are_conserved(game):
    record, steps = game
    for step in steps:
        now, setup = step.position, step.position.setup
        drawn = record.deck[: setup.lower_row_at_setup + setup.upper_row * now.round]
        owned = [card for tribe in now.tribes for card in tribe.cards]
        assert sorted([*now.upper, *now.lower, *now.discarded, *owned]) == sorted(
            drawn + sum(record.buildings[: now.era], ())
        )


def test_the_events_add_up_to_the_totals_and_food_is_never_negative(game):
    record, steps = game
    food, prestige = [0] * len(record.players), [0] * len(record.players)
    for step in steps:
        for event in step.events:
            if event.food or event.prestige:
                assert event.cause
                food[event.seat] += event.food
                prestige[event.seat] += event.prestige
                assert food[event.seat] >= 0
        assert (food, prestige) == (step.position.food, step.position.prestige)


def test_the_calendar_is_fixed_and_every_event_strikes_once(game):
    _, steps = game
    eras = {step.position.round: step.position.era for step in steps}
    assert list(eras.items()) == list(enumerate([1, 1, 1, 2, 2, 2, 3, 3, 3, 3], 1))
    assert steps[-1].position.phase == "over"
    strikes = [event.card for step in steps for event in step.events if event.kind == "strike"]
    assert sorted(strikes) == sorted(EVENTS)


def test_exactly_the_moves_that_are_not_listed_have_a_reason(game):
    for step in game[1][::3]:
        allowed = [move for move in (*TILES, *CARDS, PASS, "?") if not why_not(step.position, move)]
        assert sorted(allowed) == sorted(legal_moves(step.position))


def test_a_move_leaves_the_old_position_as_it_was(game):
    record, steps = game
    for before, after in list(pairwise(steps))[::7]:
        kept = deepcopy(before.position)
        assert play(before.position, record.deal, after.move)[0] == after.position
        assert before.position == kept


def test_an_imagined_deal_is_a_real_one_that_fits_what_was_seen(game):
    record, steps = game
    now = steps[len(steps) // 2].position
    deal = imagine_deal(now, Random(0))
    replay(Record.of(record.players, deal))
    assert deal.deck != record.deck
    while now.phase != "over":
        now, _ = play(now, deal, legal_moves(now)[0])
    assert seen_cards(now) - set(BUILDINGS) == set(record.deck)


def test_what_is_still_to_come_is_the_rest_of_the_deck(game):
    record, steps = game
    for step in steps[::10]:
        coming = [card for era in (1, 2, 3) for card in still_to_come(step.position, era).cards]
        assert sorted(coming) == sorted(set(record.deck) - seen_cards(step.position))


def test_a_card_does_what_its_preview_said(game):
    for before, after in pairwise(game[1]):
        if after.move in CARDS:
            preview = preview_card(before.position, before.position.turn, after.move)
            assert after.events[1 : 1 + len(preview.changes)] == preview.changes
            following = after.events[1 + len(preview.changes) :][:1]
            assert all(event.kind != "change" for event in following)
            assert not preview.missing


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_totem_returns_to_a_slot_that_its_preview_named(players):
    steps = replay(random_record(players, seed=9))
    foreseen = {}
    for before, after in pairwise(steps):
        if after.move in TILES:
            seat = before.position.turn
            foreseen[seat] = preview_tile(before.position, seat, after.move).slots
        for event in after.events:
            if event.kind == "return":
                assert event.number in foreseen[event.seat]


@pytest.mark.parametrize("phase", ["place", "pick"])
def test_events_strike_as_forecast_when_nothing_changes_first(game, phase):
    """Once the totems are placed, their return is part of the forecast."""
    positions = (step.position for step in game[1])
    now = next(each for each in positions if (each.round, each.phase) == (10, phase)).copy()
    expected = forecasts(now)
    events = []
    while now.phase != "over":
        now, more = apply_move(now, SKIP)
        events += more
    starts = [n for n, event in enumerate(events) if event.kind in ("strike", "scoring")]
    assert [(f.card, f.round, f.outcomes) for f in expected] == [
        (events[start].card, 10, tuple(outcome(events[start:end], seat) for seat in now.seats))
        for start, end in pairwise(starts)
    ]
