"""The options that name and limit a bot, for `mesos arena` and `mesos bot`."""

from math import isnan

import click

from mesos.bots.arena.program import MOVE_TIMEOUT
from mesos.bots.arena.spec import BotSpec, parse_bot_spec


class _BotSpecType(click.ParamType[BotSpec, str]):
    name = "bot"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> BotSpec:
        try:
            return parse_bot_spec(value)
        except ValueError as mistake:
            self.fail(f"{mistake}.", param, ctx)


def _refuse_nan(context: click.Context, option: click.Parameter, seconds: float) -> float:
    if isnan(seconds):  # It passes any range.
        raise click.BadParameter("give a number of seconds.")
    return seconds


BOT_SPEC = _BotSpecType()
timeout_option = click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 3600, min_open=True),
    default=MOVE_TIMEOUT,
    show_default=True,
    callback=_refuse_nan,
    help="What an exec: or py: bot has for a move. It has twice that for its first.",
)
