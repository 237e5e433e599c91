"""`mesos serve`: what `twistd mesos` runs, in the foreground and with a plainer log."""

# mypy: allow-untyped-calls

import sys
from pathlib import Path
from typing import Any, TextIO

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

from mesos.cli.output import show_qr_code
from mesos.hosting.machine import dedicate_process
from mesos.hosting.options import Options
from mesos.hosting.reach import Reach, hosted_log
from mesos.hosting.service import MesosService
from mesos.hosting.settings import HostingError
from mesos.hosting.supervision import report_failure, supervise
from mesos.tap import make_server
from mesos.transports.dialing.address import invitation_url


class _ServeCommand(click.Command):
    """Its options are the plugin's, so the plugin parses and describes them."""

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"Usage: {ctx.command_path} [OPTIONS]\n\n{Options().getUsage()}")


@click.command(cls=_ServeCommand, context_settings={"ignore_unknown_options": True})
@click.option("--supervised", is_flag=True, help='For "Host for friends". See hosting/supervision.')
@click.option("--restarted", is_flag=True, help="With --supervised: keep the log of the crash.")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="")
def command(arguments: tuple[str, ...], supervised: bool, restarted: bool) -> None:
    from twisted.internet import reactor

    options = Options()
    try:
        options.parseOptions(list(arguments))
    except UsageError as error:
        raise click.UsageError(str(error)) from None
    _log_to(_log_file(options.settings.database, restarted) if supervised else sys.stdout)
    service = make_server(reactor, options.settings)
    dedicate_process(reactor, service.server)
    service.watch_reach(_show_invitation)
    try:
        _run(reactor, service, supervised)
    except HostingError as error:
        if supervised:
            report_failure(error)
        raise click.ClickException(str(error)) from None


def _run(reactor: Any, service: MesosService, supervised: bool) -> None:
    failures: list[Exception] = []

    def start() -> None:
        try:
            service.startService()
            if supervised:
                supervise(reactor, service)
        except Exception as error:
            failures.append(error)
            reactor.stop()

    # Started inside the reactor, so that a signal is handled from the first line of the log on.
    reactor.callWhenRunning(start)
    reactor.addSystemEventTrigger("before", "shutdown", service.stopService)
    reactor.run()
    if failures:
        raise failures[0]


def _show_invitation(reach: Reach) -> None:
    if reach.url is not None and reach.tunnel in ("off", "open"):
        show_qr_code(invitation_url(reach.url, key=reach.key))


def _log_file(database: Path, append: bool) -> TextIO:
    path = hosted_log(database)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        return path.open("a" if append else "w", encoding="utf-8", errors="backslashreplace")
    except OSError:
        return sys.stderr


def _log_to(stream: TextIO) -> None:
    levels = LogLevelFilterPredicate(LogLevel.warn)
    levels.setLogLevelForNamespace("mesos", LogLevel.info)
    observer = FilteringLogObserver(FileLogObserver(stream, _format), [levels])
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)


def _format(event: LogEvent) -> str:
    level = event["log_level"]
    mark = "" if level is LogLevel.info else f"{level.name.upper()}: "
    text = eventAsText(event, includeTimestamp=False, includeSystem=False).replace("\n", "\n\t")
    return f"{formatTime(event['log_time'], '%Y-%m-%d %H:%M:%S')} {mark}{text}\n"
