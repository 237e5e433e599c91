"""Help and usage errors in the player's language, for the commands that players run."""

from collections.abc import Iterator, Sequence
from inspect import cleandoc
from typing import IO, Any

import click

from mesos.presentation.message import Argument, Listed, Message, msg
from mesos.protocol.text import printable

_ARGUMENTS = "mesos.arguments"
"""The key in a context's `meta` of the command line as it was typed."""
_TRANSLATOR = "mesos.translator"


class Mistake(click.UsageError):
    """Something wrong in the command line."""

    def __init__(self, problem: Message, ctx: click.Context | None = None) -> None:
        super().__init__(problem.id, ctx or click.get_current_context())
        self.problem = problem

    def format_message(self) -> str:
        return printable(translate(self.problem, self.ctx))

    def show(self, file: IO[Any] | None = None) -> None:
        assert self.ctx is not None
        hint = msg("Try '{command} --help' for help.", command=self.ctx.command_path)
        lines = self.ctx.get_usage(), translate(hint, self.ctx), ""
        click.echo("\n".join((*lines, f"Error: {self.format_message()}")), file, err=True)


class PlayerCommand(click.Command):
    """Its docstring's paragraphs and its options' help are ids in the catalogues."""

    allow_extra_args = True  # So that `invoke` can refuse them in the player's language.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta.setdefault(_ARGUMENTS, list(args))
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            problem = self._problem(ctx, error)
            if problem is None:
                raise
            raise Mistake(problem, ctx) from None

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args and not isinstance(self, click.Group):
            advice = msg(
                "“{typed}” was not expected. Put a name that has spaces in quotes.",
                typed=" ".join(ctx.args),
            )
            raise Mistake(advice, ctx)
        return super().invoke(ctx)

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, pieces, translate(msg("Usage:"), ctx) + " ")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for paragraph in self._paragraphs():
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(translate(Message(paragraph), ctx))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (record[0], translate(Message(option.help or ""), ctx))
            for option in self._options(ctx)
            if (record := option.get_help_record(ctx))
        ]
        with formatter.section(translate(msg("Options"), ctx)):
            formatter.write_dl(rows)

    def help_texts(self) -> Iterator[str]:
        """The English of all that `--help` says, for the catalogues."""
        yield from self._paragraphs()
        yield from (option.help or "" for option in self._options(click.Context(self)))

    def _paragraphs(self) -> list[str]:
        return [" ".join(lines.split()) for lines in cleandoc(self.help or "").split("\n\n")]

    def _options(self, ctx: click.Context) -> list[click.Option]:
        return [param for param in self.get_params(ctx) if isinstance(param, click.Option)]

    def _problem(self, ctx: click.Context, error: click.UsageError) -> Message | None:
        match error:
            case click.NoSuchOption(option_name=typed, possibilities=[close, *_]):
                return msg(
                    "There is no option {typed}. Did you mean {close}?", typed=typed, close=close
                )
            case click.NoSuchOption(option_name=typed):
                return msg("There is no option {typed}.", typed=typed)
            case click.BadOptionUsage(option_name=typed):
                flags = (each for each in self._options(ctx) if each.is_flag)
                if any(typed in flag.opts + flag.secondary_opts for flag in flags):
                    return msg("{option} takes no value.", option=typed)
                return msg("{option} needs a value.", option=typed)
            case click.MissingParameter(param=click.Parameter() as param):
                return msg("{name} is missing.", name=param.make_metavar(ctx).rstrip("."))
            case click.BadParameter(param=click.Parameter() as param):
                return _values_taken(param)
        return None


def _values_taken(param: click.Parameter) -> Message | None:
    option = param.opts[0]
    match param.type:
        case click.Choice(choices=choices):
            return msg("{option} takes {choices}.", option=option, choices=Listed(choices, "or"))
        case click.IntRange(min=int() as low, max=None):
            return msg("{option} takes a whole number, {low} or more.", option=option, low=low)
        case click.IntRange(min=int() as low, max=int() as high):
            return msg(
                "{option} takes a whole number from {low} to {high}.",
                option=option,
                low=str(low),
                high=str(high),
            )
        case click.FloatRange(min=low, max=high):
            return msg(
                "{option} takes a number from {low} to {high}.",
                option=option,
                low=str(low),
                high=str(high),
            )
    return None


def translate(text: Argument, ctx: click.Context | None = None) -> str:
    """In the language that the command line asks for, even if the rest of that line is wrong."""
    from mesos.desktop.language import user_translator  # Slow to import.

    meta = (ctx or click.get_current_context()).meta
    if _TRANSLATOR not in meta:
        meta[_TRANSLATOR] = user_translator(_language_in(meta.get(_ARGUMENTS, ())))
    worded: str = meta[_TRANSLATOR].text(text)
    return worded


def _language_in(arguments: Sequence[str]) -> str | None:
    finder = click.Command(None, params=[click.Option(["--language"])])
    typed = finder.make_context(
        None,
        list(arguments),
        ignore_unknown_options=True,
        resilient_parsing=True,
        token_normalize_func=str.lower,
    )
    language: str | None = typed.params["language"]
    return language
