"""Makes every test fail on what Twisted would otherwise only log, and keeps users' files safe."""

import gc
import signal
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import settings
from twisted.logger import LogLevel, formatEvent, globalLogPublisher

pytest_plugins = ["tests.support.fixtures", "tests.support.no_skips"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "programs: needs a program other than Python, or skips")


@pytest.fixture(autouse=True, scope="module")
def quick_collections():
    """What earlier modules imported or cached need not be scanned again after each test."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def private_home(homes, monkeypatch):
    home = Path(mkdtemp(dir=homes))
    monkeypatch.chdir(home)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    # Windows names its folders through the shell, and platformdirs lets these override that.
    for kind in "APPDATA", "LOCAL_APPDATA", "PERSONAL", "DOWNLOADS":
        monkeypatch.setenv(f"WIN_PD_OVERRIDE_{kind}", str(home / kind.lower()))
    for kind in ("DATA", "CONFIG", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return home


@pytest.fixture(autouse=True)
def reactor_hears_signals():
    """asyncio takes away the pipe by which the reactor hears that a child process has ended."""
    pipe = signal.set_wakeup_fd(-1)
    signal.set_wakeup_fd(pipe)
    yield
    if pipe != -1:
        signal.set_wakeup_fd(pipe)


@pytest.fixture(autouse=True)
def logged_errors():
    """The errors logged so far. A test that expects some asserts on them and clears the list."""
    from twisted.internet import reactor

    errors = []

    def observe(event):
        if event["log_level"] >= LogLevel.error:
            errors.append(event)

    globalLogPublisher.addObserver(observe)
    yield errors
    gc.collect()  # A Deferred reports its unhandled failure only when it is collected.
    globalLogPublisher.removeObserver(observe)
    timers = reactor.getDelayedCalls()
    described = [str(timer) for timer in timers]
    for timer in timers:
        timer.cancel()
    assert not errors, "\n".join(map(_describe, errors))
    assert not described, f"timers left behind: {described}"


def _describe(event):
    failure = event.get("log_failure")
    return formatEvent(event) + (f"\n{failure.getTraceback()}" if failure else "")
