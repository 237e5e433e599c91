"""`mesos serve`: what `twistd mesos` runs, in the foreground and with a plainer log."""

# mypy: allow-untyped-calls

import sys
from typing import Any

import click
from twisted.logger import (
    FileLogObserver,
    FilteringLogObserver,
    LogEvent,
    LogLevel,
    LogLevelFilterPredicate,
    eventAsText,
    formatTime,
    globalLogBeginner,
)
from twisted.python.usage import UsageError

from mesos.hosting.machine import dedicate_process
from mesos.hosting.options import Options
from mesos.hosting.service import MesosService
from mesos.hosting.settings import HostingError


class _ServeCommand(click.Command):
    """Its options are the plugin's, so the plugin parses and describes them."""

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"Usage: {ctx.command_path} [OPTIONS]\n\n{Options().getUsage()}")


@click.command(cls=_ServeCommand, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="")
def command(arguments: tuple[str, ...]) -> None:
    from twisted.internet import reactor

    options = Options()
    try:
        options.parseOptions(list(arguments))
    except UsageError as error:
        raise click.UsageError(str(error)) from None
    _log_to_stdout()
    dedicate_process(reactor)
    _run(reactor, MesosService(reactor, options.settings))


def _run(reactor: Any, service: MesosService) -> None:
    failures: list[Exception] = []

    def start() -> None:
        try:
            service.startService()
        except Exception as error:
            failures.append(error)
            reactor.stop()

    # Started inside the reactor, so that a signal is handled from the first line of the log on.
    reactor.callWhenRunning(start)
    reactor.addSystemEventTrigger("before", "shutdown", service.stopService)
    reactor.run()
    for error in failures:
        raise click.ClickException(str(error)) if isinstance(error, HostingError) else error


def _log_to_stdout() -> None:
    levels = LogLevelFilterPredicate(LogLevel.warn)
    levels.setLogLevelForNamespace("mesos", LogLevel.info)
    observer = FilteringLogObserver(FileLogObserver(sys.stdout, _format), [levels])
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)


def _format(event: LogEvent) -> str:
    level = event["log_level"]
    mark = "" if level is LogLevel.info else f"{level.name.upper()}: "
    text = eventAsText(event, includeTimestamp=False, includeSystem=False).replace("\n", "\n\t")
    return f"{formatTime(event['log_time'], '%Y-%m-%d %H:%M:%S')} {mark}{text}\n"
