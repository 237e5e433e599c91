"""The tunnel, with a stand-in for cloudflared."""

from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.task import Clock
from twisted.logger import capturedLogs, formatEvent

from mesos.hosting.tunnel import OPENING_TIME, Tunnel
from tests.support.cloudflared import URL, stand_in
from tests.transports.peers import until


def opened():
    """A tunnel whose deadline is on a fake clock, and each state that it has had."""
    clock, states = Clock(), []
    clock.spawnProcess = reactor.spawnProcess
    tunnel = Tunnel(clock, lambda: states.append((tunnel.state, tunnel.url)))
    tunnel.open(9000)
    return tunnel, clock, states


@ensureDeferred
async def test_the_address_is_given_once_it_carries_traffic_and_the_program_ends_with_us(
    monkeypatch,
):
    stand_in(monkeypatch)
    tunnel, clock, states = opened()
    await until(lambda: tunnel.url)
    await tunnel.close()
    assert states == [("starting", None), ("open", URL)]
    assert Path("cloudflared-arguments").read_text().endswith("--url http://127.0.0.1:9000")
    assert not clock.getDelayedCalls()


def test_the_host_is_told_where_to_get_a_missing_program(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with capturedLogs() as events:
        assert opened()[2] == [("missing", None)]
    assert "cloudflared/releases" in formatEvent(events[0])


@pytest.mark.parametrize(
    ("behaviour", "told"), [("is offline", "failed to request"), ("dies", "it stopped")]
)
@ensureDeferred
async def test_the_host_is_told_of_its_end_and_may_try_again(monkeypatch, behaviour, told):
    stand_in(monkeypatch, behaviour)
    with capturedLogs() as events:
        tunnel, _, states = opened()
        await until(lambda: states[-1] == ("failed", None))
    assert told in formatEvent(events[-1])
    stand_in(monkeypatch)
    tunnel.open(9000)
    assert await until(lambda: tunnel.url) == URL
    await tunnel.close()


@ensureDeferred
async def test_one_that_never_connects_is_given_up(monkeypatch):
    stand_in(monkeypatch, "never connects")
    tunnel, clock, states = opened()
    await until(Path("cloudflared-arguments").exists)
    clock.advance(OPENING_TIME)
    assert states == [("starting", None), ("failed", None)]
    await tunnel.close()
