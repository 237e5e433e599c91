"""A player's record: their wins, the trend of their scores, and where their points come from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from math import floor
from statistics import fmean

import orjson

from mesos.client.client import Client
from mesos.presentation.chart import Chart, Series
from mesos.presentation.history import prestige_by_cause
from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Message, Ordinal, msg, plural
from mesos.presentation.pages import ReportPage
from mesos.presentation.words.lobbies import level_name, player_count
from mesos.presentation.words.rankings import day
from mesos.presentation.words.results import sheet_label
from mesos.protocol import commands, updates
from mesos.protocol.values import LEVELS, PastMatch
from mesos.resources import ASSETS
from mesos.rules import Step, replay
from mesos.rules.scoring import SheetLine, score_sheet

Points = Mapping[str, float]

MOST_MATCHES = 500
TREND_LENGTH = 30
_AVERAGED = 5
_IN_PLAY = ("hunt", "paintings", "ritual", "sustenance", "last-slot")
_STUDIED = 10
"""So many of the latest games are replayed, to see where their points came from."""
_SOURCES = (*_IN_PLAY, "builders", "inventors", "artists", "buildings")


async def load_record_page(client: Client) -> ReportPage:
    """Raises `Refusal`."""
    matches, points = await _past_matches(client), []
    whole = [match for match in matches if match.ending == "played" and match.sheet]
    for match in whole[:_STUDIED]:
        steps = replay(await client.record(match.match))
        end = steps[-1].position
        # A sheet tells the player's seat whatever they were called at the time.
        seats = [seat for seat in end.seats if tuple(score_sheet(end, seat)) == match.sheet]
        points += [(len(end.seats), points_by_source(steps, seat)) for seat in seats[:1]]
    return record_page(matches, points)


def points_by_source(steps: Sequence[Step], seat: int) -> Points:
    """Of a whole game. All that buildings bring is counted together."""
    in_play = prestige_by_cause([step.events for step in steps], seat)
    at_end = [line for line in score_sheet(steps[-1].position, seat) if line.cause != "play"]
    points = dict.fromkeys(_SOURCES, 0.0)
    for cause, prestige in [*in_play.items(), *((line.cause, line.prestige) for line in at_end)]:
        points[cause if cause in points else "buildings"] += prestige
    return points


async def _past_matches(client: Client) -> list[PastMatch]:
    """The player's latest matches, newest first."""
    found: list[PastMatch] = []
    for offset in range(0, MOST_MATCHES, commands.MAX_PAGE):
        asked = commands.GetMatches(offset=offset, limit=commands.MAX_PAGE)
        page = await client.ask(asked, updates.Matches)
        found += page.results
        if len(found) >= page.total:
            break
    return found


def record_page(matches: Sequence[PastMatch], points: Sequence[tuple[int, Points]]) -> ReportPage:
    """`points` are the player's in some games, each with its number of players."""
    title = msg("Your record")
    counted = [match for match in matches if match.ending == "played"]
    lines = [_summary(counted)]
    if retried := [match for match in counted if match.retried]:
        lines.append(
            plural(
                "In {count} game you took a turn back or tried again: {wins} won.",
                "In {count} games you took a turn back or tried again: {wins} won.",
                len(retried),
                wins=sum(match.place == 1 for match in retried),
            )
        )
    if left_out := len(matches) - len(counted):
        lines.append(
            plural(
                "{count} game that was cut short is left out.",
                "{count} games that were cut short are left out.",
                left_out,
            )
        )
    if not counted:
        return ReportPage(title, tuple(lines))
    charts = [_trend(counted)] if len(counted) > 1 else []
    if points:
        charts.append(_sources(points))
    return ReportPage(title, tuple(lines), charts=tuple(charts), listings=(_wins(counted),))


def _summary(matches: Sequence[PastMatch]) -> Message:
    if not matches:
        return msg("Finish a game, and your record begins here.")
    return plural(
        "{count} game, {wins} won. Your best score is {best}.",
        "{count} games, {wins} won. Your best score is {best}.",
        len(matches),
        wins=sum(match.place == 1 for match in matches),
        best=max(match.score for match in matches),
    )


def _wins(matches: Sequence[PastMatch]) -> Listing:
    """A table with several levels counts under its strongest."""
    places: dict[tuple[str, int], list[int]] = defaultdict(list)
    for match in matches:
        alone = len(match.bots) == len(match.players) - 1
        rivals = max(match.bots, key=LEVELS.index) if alone and match.bots else "people"
        places[rivals, len(match.players)].append(match.place)

    def cell(rivals: str, size: int) -> Argument:
        found = places.get((rivals, size))
        return msg("won {wins} of {games}", wins=found.count(1), games=len(found)) if found else ""

    sizes = sorted({size for _, size in places})
    names: dict[str, Message] = {level: level_name(level) for level in LEVELS}
    names["people"] = msg("People")
    return Listing(
        msg("Wins"),
        (msg("Rivals"), *map(player_count, sizes)),
        [
            (name, *(cell(rivals, size) for size in sizes))
            for rivals, name in names.items()
            if any((rivals, size) in places for size in sizes)
        ],
    )


def _trend(matches: Sequence[PastMatch]) -> Chart:
    latest = list(reversed(matches[:TREND_LENGTH]))
    scores = [match.score for match in latest]
    averages = [fmean(scores[max(0, n + 1 - _AVERAGED) : n + 1]) for n in range(len(scores))]
    title = plural("Your last score", "Your last {count} scores", len(latest))
    average = msg("Average of {games}", games=min(_AVERAGED, len(latest)))
    series, few = [Series(msg("Score"), tuple(scores))], len(latest) <= _AVERAGED
    if not few:
        series.append(Series(average, tuple(averages)))
    numbers = range(1, len(latest) + 1)
    return Chart(
        title=title,
        kind="line",
        labels=tuple(n if few or n == 1 or n % _AVERAGED == 0 else "" for n in numbers),
        names=tuple(day(match.date) for match in latest),
        series=tuple(series),
        listing=Listing(
            title,
            (msg("Date"), msg("Players"), msg("Place"), msg("Score"), average),
            [
                (
                    day(match.date),
                    len(match.players),
                    Ordinal(match.place),
                    match.score,
                    round(mean),
                )
                for match, mean in zip(latest, averages, strict=True)
            ],
        ),
    )


def _sources(games: Sequence[tuple[int, Points]]) -> Chart:
    """The hard bot's points are those at tables of the same sizes as the player's."""

    def means(sheets: Sequence[Points]) -> tuple[float, ...]:
        return tuple(fmean(sheet[source] for sheet in sheets) for source in _SOURCES)

    series = [
        Series(msg("You"), means([points for _, points in games])),
        Series(
            msg("A usual hard bot"), means([_hard_points()[str(players)] for players, _ in games])
        ),
    ]
    title = plural(
        "Where your points came from in your last game",
        "Where your points come from: the average of your last {count} games",
        len(games),
    )
    labels = (*(sheet_label(SheetLine(source, 0)) for source in _SOURCES[:-1]), msg("Buildings"))
    columns = [_rounded(each.values) for each in series]
    rows: list[tuple[Argument, ...]] = list(zip(labels, *columns, strict=True))
    rows.append((msg("Total"), *map(sum, columns)))
    headings = ("", *(each.label for each in series))
    listing = Listing(title, headings, rows, total=True)
    return Chart(title=title, kind="bars", labels=labels, series=tuple(series), listing=listing)


def _rounded(values: Sequence[float]) -> list[int]:
    """Whole numbers that add up to the rounded total: the largest fractions go up."""
    whole = [floor(value) for value in values]
    by_fraction = sorted(range(len(values)), key=lambda n: whole[n] - values[n])
    for n in by_fraction[: round(sum(values)) - sum(whole)]:
        whole[n] += 1
    return whole


@cache
def _hard_points() -> Mapping[str, Points]:
    """The hard bot's mean points, by table size."""
    points: dict[str, Points] = orjson.loads((ASSETS / "bots" / "hard_points.json").read_bytes())
    return points
