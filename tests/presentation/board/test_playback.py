from itertools import chain, pairwise

import pytest

from mesos.presentation.board.beats import Snapshot, beats_of
from mesos.presentation.board.playback import MAX_LAG, Playback
from mesos.rules import replay
from tests.support.games import random_record


def burst(moves, players=3):
    steps = replay(random_record(players, seed=1))[: moves + 1]
    playback = Playback(Snapshot.dealt(steps[0].position), lambda beat: None)
    for step in steps[1:]:
        playback.add(step.position, step.events)
    return playback, steps


def seconds_to_play(playback, pace=1, max_lag=1000):
    frames = 0
    while playback.tick(frames / 60, pace, max_lag):
        frames += 1
    return frames / 60


def beats_by_move(players, seed):
    for before, step in pairwise(replay(random_record(players, seed=seed, skips=0.05))):
        start = Snapshot.dealt(before.position)
        yield before.position, step, list(beats_of(start, step.position, step.events))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_beats_of_a_move_lead_to_its_position_and_hold_each_event_once(players):
    for start, step, beats in beats_by_move(players, seed=players):
        shown, end = beats[-1].after.position, step.position
        assert (shown.tribes, shown.track, shown.order) == (end.tribes, end.track, end.order)
        assert (shown.food, shown.prestige) == (end.food, end.prestige)
        for seat in end.seats:
            gained = sum(beat.outcomes[seat].food for beat in beats)
            assert start.food[seat] + gained == end.food[seat]
        assert [event for beat in beats for event in beat.events] == list(step.events)


def test_a_rounds_events_stay_in_view_until_the_last_has_struck():
    *_, (_, _, beats) = beats_by_move(3, seed=1)
    *events, scoring = (beat for beat in beats if beat.for_everyone)
    assert len(events) >= 2
    assert (scoring.lead.kind, scoring.earlier) == ("scoring", tuple(events))


def test_a_burst_is_shown_move_by_move():
    playback, steps = burst(3)
    assert len(playback.shown.position.track) == 1
    assert playback.latest.position == steps[3].position
    assert seconds_to_play(playback) > 1
    assert playback.shown.position == steps[3].position


def test_the_history_is_told_no_further_than_the_board_has_come():
    playback, steps = burst(30)
    history, now = [step.events for step in steps], 0
    while playback.beat:
        assert list(chain(*playback.told(history)))[-1] is playback.beat.events[-1]
        now += 0.2
        playback.tick(now, 1, 1000)
    assert playback.told(history) == history


def test_the_pace_can_be_doubled_or_turned_off():
    normal, fast, off = (seconds_to_play(burst(9)[0], pace) for pace in (1, 0.5, 0))
    assert fast == pytest.approx(normal / 2, abs=0.05)
    assert off < 0.02


@pytest.mark.parametrize("moves", [14, 40])
def test_however_much_has_happened_the_player_waits_under_five_seconds(moves):
    assert seconds_to_play(burst(moves, players=5)[0]) > 5
    assert 4 < seconds_to_play(burst(moves, players=5)[0], max_lag=MAX_LAG) < 5


def test_moves_that_trickle_in_do_not_lengthen_the_wait():
    steps = replay(random_record(5, seed=1))
    end = next(n for n, step in enumerate(steps) if any(e.kind == "strike" for e in step.events))
    playback = Playback(Snapshot.dealt(steps[end - 7].position), lambda beat: None)
    coming, frames = list(steps[end - 6 : end + 5]), 0
    while coming or playback.beat:
        if coming and frames % 9 == 0:
            step = coming.pop(0)
            playback.add(step.position, step.events)
        playback.tick(frames / 60, 1)
        frames += 1
    assert 4 < frames / 60 < 5


def test_a_board_that_hurries_still_leaves_time_to_read_the_events():
    steps = replay(random_record(5, seed=1))
    end = next(n for n, step in enumerate(steps) if any(e.kind == "strike" for e in step.events))
    playback = Playback(Snapshot.dealt(steps[end - 9].position), lambda beat: None)
    for step in steps[end - 8 : end + 5]:
        playback.add(step.position, step.events)
    unhurried = sum(beat.seconds for beat in playback.waiting if beat.for_everyone)
    frames = on_show = 0
    while playback.tick(frames / 60, 1):
        frames += 1
        on_show += bool(playback.beat and playback.beat.for_everyone)
    assert frames / 60 < 5
    assert on_show / 60 == pytest.approx(min(unhurried, 2.9), abs=0.1)
