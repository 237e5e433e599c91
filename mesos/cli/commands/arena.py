"""`mesos arena`: bots against bots."""

import json
import os
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import click
from attrs import asdict
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from mesos.bots.arena.contest import Contest, Outcome, WorkerDied, Workers
from mesos.bots.arena.spec import BotSpec
from mesos.bots.arena.tally import Tally
from mesos.cli.bot_options import BOT_SPEC, timeout_option
from mesos.cli.output import writing_output
from mesos.protocol.records import encode_record
from mesos.protocol.text import printable
from mesos.rules.cards import MAX_PLAYERS, MIN_PLAYERS

MAX_JOBS = 60 if sys.platform == "win32" else 256
"""Windows can wait for only about sixty pipes at once."""
HOPELESS_GAMES = 5
"""The arena stops if a bot has faulted in every one of its first so many games."""

Status = Literal["finished", "interrupted", "faulty"]
EXIT_CODES: dict[Status, int] = {"finished": 0, "faulty": 3, "interrupted": 130}


@click.command()
@click.argument("bots", metavar="BOT BOT...", nargs=-1, type=BOT_SPEC)
@click.option(
    "--games",
    metavar="N",
    type=click.IntRange(1, 10**9),
    default=120,
    show_default=True,
    help="A multiple of the number of bots gives each every seat in every deal.",
)
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1, MAX_JOBS),
    help="Games at once.  [default: one for each core]",
)
@click.option(
    "--seed",
    metavar="N",
    type=int,
    help="The same seed gives the same deals.  [default: random, and reported]",
)
@click.option(
    "--records",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save each game there, for `mesos replay`.",
)
@timeout_option
@click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
def command(
    bots: tuple[BotSpec, ...],
    games: int,
    jobs: int | None,
    seed: int | None,
    records: Path | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Play 2 to 5 bots against each other, with the seats rotated over shared deals.

    A BOT is easy, normal, hard, hard:SECONDS (its thinking time for a move) or random; a level
    with weights of your own, as in hard@weights.json; py:MODULE:FUNCTION, a Python function from
    a position to a move; or exec:COMMAND, a program that reads the server's messages as lines and
    writes its moves.

    Exits with 3, after a few games, if a bot faults in every one.

    \b
      mesos arena normal hard:0.2 --games 100
      mesos arena py:my_bot:choose normal
      mesos arena "exec:python3 my_bot.py" easy easy
    """
    if not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
        raise click.UsageError(f"Name {MIN_PLAYERS} to {MAX_PLAYERS} bots, as in: easy normal")
    if records is not None:
        _prepare(records)
    seed = secrets.randbelow(10**6) if seed is None else seed
    contest = Contest(entrants=bots, games=games, seed=seed, timeout=timeout)
    tally = Tally([printable(bot.name) for bot in bots])
    results: dict[int, dict[str, object]] = {}
    status: Status = "finished"

    def keep(outcome: Outcome) -> None:
        if as_json:
            results[outcome.number] = _result(outcome)
        if records is not None:
            _save(outcome, records / f"game-{outcome.number:0{len(str(games))}}.json")

    try:
        _play(contest, jobs or min(os.cpu_count() or 1, MAX_JOBS), tally, keep)
    except KeyboardInterrupt:
        status = "interrupted"
        click.echo(f"Stopped after {tally.games} of {_games(games)}.", err=True)
    except WorkerDied:
        raise click.ClickException("A process that was playing games has died.") from None
    if status == "finished":
        for index in tally.always_at_fault():
            status, played = "faulty", f"{tally.games} of {_games(games)}"
            bot = f"bot {index + 1} ({printable(bots[index].name)})"
            click.echo(f"Stopped after {played}: {bot} faulted in every one.", err=True)
    if tally.games:
        with writing_output():
            if as_json:
                _print_json(tally, seed, status, results)
            else:
                _print_table(tally, seed)
    raise SystemExit(EXIT_CODES[status])


def _play(contest: Contest, jobs: int, tally: Tally, keep: Callable[[Outcome], None]) -> None:
    console = Console(stderr=True)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    # The workers come first: a process should not fork once the progress bar has its thread.
    with Workers(contest, jobs) as workers, progress:
        task = progress.add_task("Playing", total=contest.games)
        for outcome in workers.outcomes():
            tally.add(outcome)
            progress.advance(task)
            for index, fault in outcome.faults.items():
                name = printable(contest.entrants[index].name)
                message = f"Game {outcome.number} is lost by bot {index + 1} ({name}): it {fault}"
                console.print(Text(message), soft_wrap=True)
            keep(outcome)
            if tally.games >= HOPELESS_GAMES and tally.always_at_fault():
                return


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.glob("game-*.json")):
            raise click.ClickException(f"{folder} already holds records. Name another folder.")
    except OSError as error:
        raise click.ClickException(f"Cannot use {folder}: {error.strerror}.") from None


def _save(outcome: Outcome, path: Path) -> None:
    try:
        path.write_bytes(encode_record(outcome.record))
    except OSError as error:
        raise click.ClickException(f"Cannot save {path}: {error.strerror}.") from None


def _result(outcome: Outcome) -> dict[str, object]:
    bots = [
        {
            "seat": seat,
            "place": standing.place,
            "prestige": standing.prestige,
            "food": standing.food,
            "fault": outcome.faults.get(index),
        }
        for index, (seat, standing) in enumerate(zip(outcome.seats, outcome.standings, strict=True))
    ]
    return {"game": outcome.number, "bots": bots}


def _print_json(
    tally: Tally, seed: int, status: Status, results: dict[int, dict[str, object]]
) -> None:
    report = {
        "games": tally.games,
        "seed": seed,
        "status": status,
        "bots": [asdict(summary) for summary in tally.summaries()],
        "results": [results[number] for number in sorted(results)],
    }
    click.echo(json.dumps(report))


def _print_table(tally: Tally, seed: int) -> None:
    table = Table(box=None, pad_edge=False)
    table.add_column("Bot", overflow="fold")
    for heading in ("Wins", "95% interval", "Mean score", "Faults"):
        table.add_column(heading, justify="right", no_wrap=True)
    for summary in tally.summaries():
        low, high = summary.win_rate_interval
        score = f"{summary.mean_score:.1f}"
        if summary.mean_score_interval:
            score += f" ± {summary.mean_score_interval[1] - summary.mean_score:.1f}"
        rate, interval = f"{summary.win_rate:.1%}", f"{low:.1%} to {high:.1%}"
        table.add_row(Text(summary.name), rate, interval, score, str(summary.faults))
    Console().print(table)
    click.echo(f"{_games(tally.games)}, with --seed {seed}")
    if any(summary.faults for summary in tally.summaries()):
        click.echo("A fault cuts a game short or takes a bot out of it, which skews the scores.")


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count} games"
