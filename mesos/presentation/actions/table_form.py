"""A table's settings as the fields of a form, and back."""

from attrs import evolve

from mesos.presentation.actions.model import Field, Option, Request, on_off
from mesos.presentation.message import msg
from mesos.presentation.problem import Problem
from mesos.presentation.words.lobbies import level_name
from mesos.protocol.errors import Code
from mesos.protocol.values import (
    DAY,
    LEVELS,
    MAX_DEAL_NAME,
    MAX_PATIENCE,
    OVER_DAYS,
    TONIGHT,
    Level,
    TableSettings,
)
from mesos.rules.cards import MAX_PLAYERS, MIN_PLAYERS

NEW_TABLE = TableSettings(players=MAX_PLAYERS, patience=TONIGHT)
"""With every seat open no friend is shut out, and the host can start with fewer."""

_CLOCKS = (30, 60, 120, 300)
_LONGEST_CLOCK = 3600
_PATIENCE = {"tonight": TONIGHT, "days": OVER_DAYS, "live": None}
_LEVEL_OPTIONS = tuple(Option(level, level_name(level)) for level in LEVELS)


def players_field(players: int) -> Field:
    counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    options = tuple(Option(str(count), count) for count in counts)
    return Field("players", msg("Players"), str(players), options, numbers=counts)


def level_field(level: Level) -> Field:
    return Field("level", msg("Level"), level, _LEVEL_OPTIONS)


def level_of(value: str) -> Level:
    return next(level for level in LEVELS if level == value)


def deal_field(name: str | None = None) -> Field:
    note = msg("The same name gives the same cards to everyone, so friends can compare scores.")
    return Field("deal", msg("Name of the deal"), name or "", note=note, limit=MAX_DEAL_NAME)


def deal_of(request: Request) -> str | None:
    name = " ".join(request["deal"].split())
    if len(name) > MAX_DEAL_NAME or not name.isprintable():
        text = msg("A deal's name has up to {limit} printable characters.", limit=MAX_DEAL_NAME)
        raise Problem(text, Code.MALFORMED, "deal")
    return name or None


def table_fields(settings: TableSettings) -> tuple[Field, ...]:
    clocks = sorted({*_CLOCKS, settings.clock or _CLOCKS[0]})
    return (
        evolve(
            players_field(settings.players),
            note=msg("You can start with fewer, or give free seats to bots."),
        ),
        Field(
            "pace",
            msg("Pace"),
            _pace_of(settings),
            (
                Option("tonight", msg("Tonight")),
                Option("days", msg("Over days")),
                Option("live", msg("Live")),
            ),
            msg("Tonight or over days, the table waits for whoever is away. Live, it skips them."),
        ),
        Field(
            "clock",
            msg("Turn clock"),
            str(settings.clock or "off"),
            (Option("off", msg("Off")), *map(_clock_option, clocks)),
            msg("When it runs out, a sensible move is made."),
            numbers=range(1, _LONGEST_CLOCK + 1),
            only_if=("pace", "live"),
        ),
        Field(
            "stand-in",
            msg("Stand-in bot"),
            settings.stand_in or "off",
            (Option("off", msg("Off")), *_LEVEL_OPTIONS),
            msg("Plays for anyone who is away. With none, turns are skipped."),
            only_if=("pace", "live"),
        ),
        Field(
            "access",
            msg("Who can join"),
            "private" if settings.private else "public",
            (Option("public", msg("Anyone")), Option("private", msg("By invitation"))),
            msg("A private table is unlisted, and has no spectators."),
        ),
        on_off("hints", msg("Hints"), settings.hints, msg("A match with hints is not rated.")),
    )


def typed_table_fields(settings: TableSettings) -> tuple[Field, ...]:
    """What only a command can set."""
    patience = str(settings.patience or TONIGHT)
    return (
        Field(
            "patience", msg("Patience, in seconds"), patience, numbers=range(1, MAX_PATIENCE + 1)
        ),
        deal_field(settings.deal),
    )


def table_settings(request: Request, before: TableSettings) -> TableSettings:
    pace = request["pace"]
    clock = None if request["clock"] == "off" else int(request["clock"])
    if clock and "clock" in request.given and "pace" not in request.given:
        pace = "live"
    patience = before.patience if pace == _pace_of(before) else _PATIENCE[pace]
    if "patience" in request.given:
        patience = int(request["patience"])
    if patience and clock and "clock" in request.given and "patience" in request.given:
        raise Problem(msg("A table has patience or a clock, but not both."), Code.MALFORMED)
    return evolve(
        before,
        players=int(request["players"]),
        private=request["access"] == "private",
        patience=patience,
        clock=None if patience else clock,
        stand_in=None if request["stand-in"] == "off" else level_of(request["stand-in"]),
        hints=request["hints"] == "on",
        deal=deal_of(request),
    )


def _pace_of(settings: TableSettings) -> str:
    if settings.patience is None:
        return "live"
    return "days" if settings.patience >= DAY else "tonight"


def _clock_option(seconds: int) -> Option:
    if seconds % 60:
        return Option(str(seconds), msg("{seconds} s", seconds=seconds))
    return Option(str(seconds), msg("{minutes} min", minutes=seconds // 60))
