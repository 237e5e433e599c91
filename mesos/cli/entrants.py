"""The options that name and limit a bot, for `mesos arena` and `mesos bot`."""

from math import isnan

import click

from mesos.bots.entrants import Entrant, parse_entrant
from mesos.bots.program import MOVE_TIMEOUT


class _EntrantType(click.ParamType[Entrant, str]):
    name = "bot"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> Entrant:
        try:
            return parse_entrant(value)
        except ValueError as mistake:
            self.fail(f"{mistake}.", param, ctx)


def _refuse_nan(context: click.Context, option: click.Parameter, seconds: float) -> float:
    if isnan(seconds):  # It passes any range.
        raise click.BadParameter("give a number of seconds.")
    return seconds


ENTRANT = _EntrantType()
timeout_option = click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 3600, min_open=True),
    default=MOVE_TIMEOUT,
    show_default=True,
    callback=_refuse_nan,
    help="What an exec: program has for a move. It has twice that for its first.",
)
