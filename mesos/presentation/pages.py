"""The pages that a player can open over their table: rankings, a replay, settings and so on."""

from typing import ClassVar, Literal

from attrs import define, field, frozen

from mesos.presentation.chart import Chart
from mesos.presentation.invitation import Invitation
from mesos.presentation.listing import Listing
from mesos.presentation.message import Message
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.words.rankings import Page as Fetched
from mesos.protocol import commands
from mesos.rules import Record, replay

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
