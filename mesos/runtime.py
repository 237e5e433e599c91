"""What every Mesos process sets up for itself: its clock, signals, output and children."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from io import TextIOWrapper
from time import perf_counter, time
from typing import Any

LONGEST_GAP = 2.0
"""The most seconds that a server counts for a spell in which it did not run."""

_ENDING_SIGNALS = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"


def use_steady_clock(reactor: Any, counter: Callable[[], float] = perf_counter) -> None:
    """Make `reactor.seconds` ignore changes of the date. It is then no source of dates."""
    offset = time() - counter()  # Timers that are already set stay as they are.
    reactor.seconds = lambda: counter() + offset


def use_serving_clock(reactor: Any, counter: Callable[[], float] = perf_counter) -> None:
    """As `use_steady_clock`, but also leave out the time for which the process was frozen.

    A closed lid then runs out nobody's turn. A gap between two readings means such a freeze,
    because a timer reads the clock regularly.
    """
    last_reading = counter()
    offset = time() - last_reading

    def seconds() -> float:
        nonlocal last_reading, offset
        reading = counter()
        if reading - last_reading > LONGEST_GAP:
            offset -= reading - last_reading - LONGEST_GAP
        last_reading = reading
        return reading + offset

    def keep_reading() -> None:
        reactor.callLater(LONGEST_GAP / 2, keep_reading)

    reactor.seconds = seconds
    keep_reading()


def stop_once(reactor: Any) -> None:
    """Stop the reactor, unless it is stopping already."""
    from twisted.internet.error import ReactorNotRunning  # Slow, and `--help` loads this.

    with suppress(ReactorNotRunning):
        reactor.stop()


def stop_on_signals(reactor: Any) -> None:
    """Shut down in good order on any signal to end, however often it comes."""

    def handle(*_: object) -> None:
        reactor.callFromThread(stop_once, reactor)

    def install() -> None:
        for number in (getattr(signal, name) for name in _ENDING_SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) is not signal.SIG_IGN:  # As SIGHUP is under nohup.
                signal.signal(number, handle)

    reactor.callWhenRunning(install)  # After the reactor has installed its own.


def write_any_text() -> None:
    """Make redirected output UTF-8, which on Windows it is not, and let no letter lose a line."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            encoding = stream.encoding if chosen else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def spawn_module(reactor: Any, protocol: object, module: str, *arguments: str) -> None:
    """Run a module in a child, which imports from where we do, and not from the current folder."""
    command = [sys.executable, "-P", "-m", module, *arguments]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    reactor.spawnProcess(protocol, sys.executable, command, environment)


def kill_child(transport: Any) -> None:
    """End a child process, and close its pipes, which a child of its own may be holding open."""
    from twisted.internet.error import ProcessExitedAlready

    with suppress(ProcessExitedAlready):
        transport.signalProcess("KILL")
    transport.loseConnection()
