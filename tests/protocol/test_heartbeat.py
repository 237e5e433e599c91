import pytest
from twisted.internet.task import Clock

from mesos.protocol.heartbeat import Heartbeat, HeartbeatScheduler


@pytest.fixture
def beating():
    clock, seen = Clock(), []
    heartbeat = Heartbeat(
        HeartbeatScheduler(clock, 5), lambda: seen.append(("ping", clock.seconds()))
    )
    heartbeat.start().addCallback(lambda _: seen.append(("dead", clock.seconds())))
    return clock, heartbeat, seen


def test_silence_counts_from_the_last_message(beating):
    clock, heartbeat, seen = beating
    clock.advance(3)
    heartbeat.heard()
    clock.pump([1] * 40)
    assert seen == [("ping", 8), ("ping", 13), ("ping", 18), ("dead", 23)]


def test_a_talkative_peer_is_never_pinged(beating):
    clock, heartbeat, seen = beating
    for _ in range(30):
        clock.advance(4)
        heartbeat.heard()
    assert seen == []


def test_a_jump_of_the_clock_asks_before_giving_up(beating):
    clock, _, seen = beating
    clock.advance(3600)
    assert seen == [("ping", 3600)]


def test_many_heartbeats_share_a_timer_and_stop_one_by_one():
    clock, pinged = Clock(), []
    scheduler = HeartbeatScheduler(clock, 5)
    heartbeats = [Heartbeat(scheduler, lambda n=n: pinged.append(n)) for n in range(3)]
    for heartbeat in heartbeats:
        heartbeat.start()
    assert len(clock.getDelayedCalls()) == 1
    heartbeats[1].stop()
    clock.advance(5)
    assert pinged == [0, 2]


def test_stopping_leaves_no_timer(beating):
    clock, heartbeat, _ = beating
    heartbeat.stop()
    assert not clock.getDelayedCalls()
