"""The rankings and a replay, as they are shown."""

from collections.abc import Mapping

from attrs import field, frozen

from mesos.presentation.actions.model import Action
from mesos.presentation.chart import Chart
from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Message, msg
from mesos.presentation.pages import RankingsPage, ReplayPage, Tab
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.review import GameReview, Grade
from mesos.presentation.state import State
from mesos.presentation.views.board import Board
from mesos.presentation.views.screen import Offers, Screen
from mesos.presentation.words.rankings import empty_text, page_listing, span_text
from mesos.presentation.words.turns import turn_text
from mesos.protocol.values import OnlinePlayer, PastMatch, PlayerStanding, RankedRating, RankedScore


@frozen
class Row:
    cells: tuple[Argument, ...]
    mine: bool
    actions: tuple[Action, ...]


@frozen(kw_only=True)
class RankingsView(Screen):
    name = "rankings"
    tab: Tab
    listing: Listing
    """It has no headings before the first reply."""
    rows: tuple[Row, ...]
    empty: Message
    """What to say if there is no row: that it is loading, has failed or has none."""
    span: Message | None


def rankings_view(state: State, page: RankingsPage, offers: Offers) -> RankingsView:
    def row(
        cells: tuple[Argument, ...],
        item: RankedScore | RankedRating | PlayerStanding | PastMatch | OnlinePlayer,
    ) -> Row:
        if isinstance(item, PastMatch):
            return Row(cells, False, offers.for_row(str(item.match)))
        mine = item.nickname == state.model.nickname
        table = item.lobby if isinstance(item, OnlinePlayer) and not mine else None
        return Row(cells, mine, offers.for_row(table))

    fetched = page.fetched
    title = msg("Who is online") if page.tab == "who" else msg("Rankings")
    listing = page_listing(fetched) if fetched else Listing(title, (), [])
    return RankingsView(
        title=title,
        actions=offers.own,
        tab=page.tab,
        listing=listing,
        rows=tuple(map(row, listing.rows, fetched.results)) if fetched else (),
        empty=page.failure or (empty_text(fetched) if fetched else msg("Loading…")),
        span=span_text(fetched) if fetched else None,
    )


@frozen(kw_only=True)
class ReplayView(Screen):
    name = "replay"
    board: Board
    cursor: ReplayCursor = field(eq=False, repr=False)
    """To read. The actions move it."""
    counter: Message
    prompt: Message
    remark: list[Message]
    """The coach's, about the move that comes next."""
    advised: str | None
    """The better move, to mark on the board."""
    played: str | None
    """The move that was made, if it is graded."""
    grades: Mapping[int, Grade]
    """By the cursor's number at which the move was to be made."""
    tally: Mapping[Grade, Message]
    chart: Chart | None
    """Everyone's chances of winning, once a review has begun."""
    progress: Message | None
    """While the review is incomplete."""
    recap: bool
    """Whether it shows missed moves: then play it at once, and perform `back` at its end."""


def replay_view(page: ReplayPage, offers: Offers, review: GameReview | None = None) -> ReplayView:
    cursor = page.cursor
    coming = cursor.number + 1
    mistake = review.mistake(coming) if review else None
    graded = review is not None and coming in review.grades
    return ReplayView(
        title=msg("Since your last move") if page.recap else msg("Replay"),
        actions=offers.own,
        board=Board.at(cursor, page.seat),
        cursor=cursor,
        counter=cursor.counter,
        prompt=turn_text(cursor.position, None),
        remark=review.remark(coming) if review else [],
        advised=mistake.better if mistake else None,
        played=cursor.steps[coming].move if graded else None,
        grades={number - 1: grade for number, grade in review.grades.items()} if review else {},
        tally=review.tally if review else {},
        chart=review.chart(cursor.number) if review else None,
        progress=review.progress if review else None,
        recap=page.recap,
    )
