"""The lists that the server gives in pages: scores, ratings, past matches and who is online."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache

from mesos.client.faults import ClientError, Fault
from mesos.presentation.actions.model import (
    SIGNED_IN,
    Action,
    ActionType,
    Field,
    Option,
    Request,
    Style,
    on_off,
)
from mesos.presentation.actions.practice import utc_day
from mesos.presentation.actions.table_form import players_field
from mesos.presentation.message import Message, msg
from mesos.presentation.pages import RankingsPage, Tab
from mesos.presentation.state import ScreenName, State
from mesos.presentation.words.rankings import Page
from mesos.presentation.words.refusals import explain
from mesos.protocol.errors import Refusal
from mesos.rules.cards import MIN_PLAYERS


def _page(state: State) -> RankingsPage:
    assert isinstance(state.page, RankingsPage)
    return state.page


async def load(state: State, page: RankingsPage) -> None:
    """Fetch what a page should show. A reply that a later request has overtaken is dropped."""
    command, before = page.command(), (page.fetched, page.failure)
    try:
        reply = await state.client.request(command)
        if not isinstance(reply, Page):
            raise ClientError(Fault.BAD_ANSWER)
        if command == page.command():
            page.fetched, page.failure = reply, None
    except Refusal as refusal:
        page.failure = explain(refusal)
        raise
    finally:
        if (page.fetched, page.failure) != before:
            state.changed("page")


def _default_page(state: State, tab: Tab) -> RankingsPage:
    """With the filters that are on show, or else those of the player's last match."""
    if isinstance(state.page, RankingsPage):
        players, practice = state.page.players, state.page.practice
    elif match := state.model.match:
        players, practice = len(match.position.seats), match.practice
    else:
        players, practice = MIN_PLAYERS, state.solo
    return RankingsPage(tab=tab, players=players, practice=practice, size=state.page_size)


@cache
def _filters(players: int, practice: bool) -> tuple[Field, ...]:
    return players_field(players), on_off("practice", msg("Practice"), practice)


def _tab(tab: Tab, label: Message, summary: Message) -> ActionType:
    def offer(state: State, screen: ScreenName) -> Iterator[Action]:
        page = _default_page(state, tab)
        filters = _filters(page.players, page.practice) if tab == "ranking" else ()
        if screen == "rankings":
            style: Style = "primary" if _page(state).tab == tab else "normal"
            shown = not (state.solo and tab in ("ratings", "standings", "who"))
            yield Action(tab, label, typed_fields=filters, group="tabs", style=style, shown=shown)
        else:
            yield Action(tab, msg("Rankings"), typed_fields=filters, group="menu", icon="ranking")

    async def run(state: State, request: Request) -> None:
        page = _default_page(state, tab)
        if request.given:
            page.players = int(request["players"])
            page.practice = "practice" in request.given and request["practice"] == "on"
        elif tab == "ranking" and state.screen_name == "result" and state.pictures:
            page.offset = (_own_position(state) - 1) // page.size * page.size
        state.open(page)
        await load(state, page)

    screens: tuple[ScreenName, ...] = (*SIGNED_IN, "rankings")
    drawn_on = screens if tab == "ranking" else screens[-1:]
    return ActionType(tab, summary, "rankings", screens, offer, run, drawn_on=drawn_on)


def _own_position(state: State) -> int:
    standings = state.model.result.standings if state.model.result else ()
    own = (r.position for r in standings if r.nickname == state.model.nickname and r.position)
    return max(1, next(own, 1))


def _offer_size(state: State, screen: ScreenName) -> Iterator[Action]:
    if _page(state).tab == "ranking":
        yield Action(
            "size", msg("Players"), fields=(players_field(_page(state).players),), instant=True
        )


def _offer_practice(state: State, screen: ScreenName) -> Iterator[Action]:
    if _page(state).tab == "ranking":
        label = msg("With bots or hints")
        yield Action(
            "practice",
            label,
            fields=(on_off("practice", label, _page(state).practice),),
            instant=True,
        )


def _periods(state: State) -> dict[str, tuple[str | None, str | None]]:
    """The first and the last day of each."""
    today = utc_day(state.model.server_date)
    month_began = f"{today[:7]}-01"
    last_month_ended = (date.fromisoformat(month_began) - timedelta(days=1)).isoformat()
    return {
        "all": (None, None),
        "year": (f"{today[:4]}-01-01", None),
        "month": (month_began, None),
        "last-month": (f"{last_month_ended[:7]}-01", last_month_ended),
    }


def _offer_period(state: State, screen: ScreenName) -> Iterator[Action]:
    if _page(state).tab == "standings":
        options = (
            Option("month", msg("This month")),
            Option("last-month", msg("Last month")),
            Option("year", msg("This year")),
            Option("all", msg("All time")),
        )
        period = Field("period", msg("Period"), _page(state).period, options)
        yield Action("period", period.label, fields=(period,), instant=True)


async def _filter(state: State, request: Request) -> None:
    page = _page(state)
    if "players" in request.values:
        page.players = int(request["players"])
    elif "period" in request.values:
        page.period = request["period"]
        page.since, page.until = _periods(state)[page.period]
    else:
        page.practice = request["practice"] == "on"
    page.offset, page.fetched = 0, None
    state.changed("page")
    await load(state, page)


def _pager(id: str, label: Message, icon: str, target: Callable[[RankingsPage], int]) -> ActionType:
    def offset(page: RankingsPage) -> int:
        return max(0, min(target(page), page.last_offset))

    def offer(state: State, screen: ScreenName) -> Iterator[Action]:
        page = _page(state)
        stuck = page.fetched is None or offset(page) == page.offset
        closed = msg("There is no further page.") if stuck else None
        yield Action(id, label, closed=closed, group="paging", icon=icon)

    async def run(state: State, request: Request) -> None:
        page = _page(state)
        page.offset = offset(page)
        await load(state, page)

    return ActionType(id, label, "rankings", ("rankings",), offer, run)


ACTIONS = (
    _tab("ranking", msg("Best scores"), msg("the best scores")),
    _tab("today", msg("Daily deal"), msg("everyone's first try at the deal of the day")),
    _tab("ratings", msg("Skill ratings"), msg("the skill ratings")),
    _tab("standings", msg("Wins"), msg("who has won most matches")),
    _tab("matches", msg("Your matches"), msg("your past matches")),
    _tab("who", msg("Online"), msg("who is online, and where")),
    ActionType(
        "size",
        msg("the scores for another number of players"),
        "rankings",
        ("rankings",),
        _offer_size,
        _filter,
    ),
    ActionType(
        "practice",
        msg("the scores with or without bots and hints"),
        "rankings",
        ("rankings",),
        _offer_practice,
        _filter,
    ),
    ActionType(
        "period",
        msg("the wins of this month, last month, this year or all time"),
        "rankings",
        ("rankings",),
        _offer_period,
        _filter,
    ),
    _pager("first", msg("First page"), "previous", lambda page: 0),
    _pager("previous", msg("Previous page"), "back", lambda page: page.offset - page.size),
    _pager("more", msg("Next page"), "arrow", lambda page: page.offset + page.size),
    _pager("last", msg("Last page"), "next", lambda page: page.last_offset),
)
