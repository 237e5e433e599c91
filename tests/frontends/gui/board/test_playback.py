from itertools import pairwise

import pytest

from mesos.frontends.gui.board.playback import Playback, Snapshot, beats_of
from mesos.presentation.words.events import narrate
from mesos.rules import replay
from tests.support.games import random_record


def burst(moves, heard=None):
    steps = replay(random_record(3, seed=1))
    playback = Playback(Snapshot.dealt(steps[0].position), ([] if heard is None else heard).append)
    for step in steps[1 : moves + 1]:
        playback.add(step.position, step.events)
    return playback, steps


def seconds_to_play(playback, pace=1, max_lag=1000):
    frames = 0
    while playback.tick(frames / 60, pace, max_lag):
        frames += 1
    return frames / 60


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_beats_of_a_move_lead_to_its_position_and_account_for_its_log(players):
    steps = replay(random_record(players, seed=players, skips=0.05))
    for before, step in pairwise(steps):
        beats = list(beats_of(Snapshot.dealt(before.position), step.position, step.events))
        shown, end = beats[-1].after.position, step.position
        assert (shown.tribes, shown.track, shown.order) == (end.tribes, end.track, end.order)
        changes = [change for beat in beats for change in beat.changes]
        for seat in end.seats:
            own = [change for change in changes if change.seat == seat]
            assert before.position.food[seat] + sum(c.food for c in own) == end.food[seat]
        assert (shown.food, shown.prestige) == (end.food, end.prestige)
        assert sum(beat.lines for beat in beats) == len(narrate(step.events, end.nicknames))


def test_an_event_reaches_the_tribes_one_at_a_time():
    heard = []
    playback, _ = burst(60, heard)
    seconds_to_play(playback)
    card = next(beat.lead.card for beat in heard if beat.lead.kind == "strike")
    own = [beat for beat in heard if beat.lead.card == card]
    assert [len(beat.told) for beat in own] == [0, 1, 2, 3, 3]
    assert all(change.seat == len(beat.told) - 1 for beat in own for change in beat.changes)


def test_a_burst_is_shown_move_by_move():
    playback, steps = burst(3)
    assert len(playback.shown.position.track) == 1
    assert playback.latest.position == steps[3].position
    assert playback.lines_untold >= 2
    assert seconds_to_play(playback) > 1
    assert playback.shown.position == steps[3].position


def test_the_pace_can_be_doubled_or_turned_off():
    normal, fast, off = (seconds_to_play(burst(9)[0], pace) for pace in (1, 0.5, 0))
    assert fast == pytest.approx(normal / 2, abs=0.05)
    assert off < 0.02


def test_a_board_that_is_far_behind_hurries():
    assert seconds_to_play(burst(60)[0], max_lag=5) < seconds_to_play(burst(60)[0]) / 2
