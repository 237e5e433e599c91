"""The pages that a player can open over their table: rankings, a replay, settings and so on."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from attrs import define, field, frozen

from mesos.presentation.chart import Chart
from mesos.presentation.history import History, Narration
from mesos.presentation.invitation import Invitation
from mesos.presentation.listing import Listing
from mesos.presentation.message import Message
from mesos.presentation.words.rankings import Page as Fetched
from mesos.protocol import commands
from mesos.rules import Position, Record, Step, replay
from mesos.rules.record import dealt_rows

Tab = Literal["ranking", "today", "ratings", "standings", "matches", "who"]


@frozen
class PlainPage:
    """A page with no state of its own."""

    name: Literal["settings", "guide"]


@define(eq=False, kw_only=True)
class RankingsPage:
    """One of the lists that the server gives in pages."""

    name: ClassVar[Literal["rankings"]] = "rankings"
    tab: Tab
    players: int
    practice: bool
    size: int
    period: str = "all"
    since: str | None = None
    until: str | None = None
    """The first and the last day that the standings count."""
    offset: int = 0
    fetched: Fetched | None = None
    """None until the first reply for this tab and these filters."""
    failure: Message | None = None

    @property
    def last_offset(self) -> int:
        total = self.fetched.total if self.fetched else 0
        return max(0, total - 1) // self.size * self.size

    def command(self) -> commands.Page:
        offset, limit = self.offset, self.size
        match self.tab:
            case "ranking":
                return commands.GetRanking(
                    players=self.players, practice=self.practice, offset=offset, limit=limit
                )
            case "today":
                return commands.GetDaily(offset=offset, limit=limit)
            case "standings":
                return commands.GetStandings(
                    since=self.since, until=self.until, offset=offset, limit=limit
                )
            case "ratings":
                return commands.GetRatings(offset=offset, limit=limit)
            case "matches":
                return commands.GetMatches(offset=offset, limit=limit)
            case "who":
                return commands.ListPlayers(offset=offset, limit=limit)


class ReplayCursor:
    """A place in a run of steps. `earlier` is the history before the first of them."""

    def __init__(self, steps: Sequence[Step], earlier: History = ()) -> None:
        self.steps = steps
        self.number = 0
        """How many moves have been made since the first step."""
        self.last = len(steps) - 1
        self.round_starts = tuple(
            number
            for number, step in enumerate(steps)
            if number == 0 or step.position.round != steps[number - 1].position.round
        )
        self._first_version = len(earlier)
        history = [*earlier, *(step.events for step in steps)]
        self.narration = Narration(history, steps[0].position.nicknames)

    @property
    def position(self) -> Position:
        return self.steps[self.number].position

    @property
    def version(self) -> int:
        return self._first_version + self.number

    @property
    def rows(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The rows as this round began, so that a card keeps its place."""
        return dealt_rows(self.steps[: self.number + 1])

    def go_to(self, number: int) -> None:
        self.number = max(0, min(number, self.last))

    def step(self, moves: int) -> None:
        self.go_to(self.number + moves)

    def leap(self, direction: int) -> None:
        """To the nearest start of a round, or to the end, that lies in a direction: 1 or −1."""
        ahead = [n for n in (*self.round_starts, self.last) if (n - self.number) * direction > 0]
        self.go_to(min(ahead, key=lambda n: abs(n - self.number), default=self.number))


@define(eq=False)
class ReplayPage:
    name: ClassVar[Literal["replay"]] = "replay"
    cursor: ReplayCursor
    seat: int | None = None
    """The viewer's own seat in that match."""
    match: int | None = field(default=None, kw_only=True)
    """Its number on this server. None for a saved file."""
    record: Record | None = field(default=None, kw_only=True)
    recap: bool = field(default=False, kw_only=True)
    """Whether it shows what the player missed of the match that they are at."""

    @staticmethod
    def of(record: Record, seat: int | None = None, match: int | None = None) -> "ReplayPage":
        """Raises `BadRecord`."""
        return ReplayPage(ReplayCursor(replay(record)), seat, record=record, match=match)


@frozen
class ReportPage:
    name: ClassVar[Literal["report"]] = "report"
    title: Message
    lines: tuple[Message, ...]
    invitation: Invitation | None = field(default=None, kw_only=True)
    listings: tuple[Listing, ...] = field(default=(), kw_only=True)
    charts: tuple[Chart, ...] = field(default=(), kw_only=True)
    choices: tuple[str, ...] = field(default=(), kw_only=True)
    """If the rows of the first listing can be chosen: for each, the argument of its action."""


Page = PlainPage | RankingsPage | ReplayPage | ReportPage
