"""All that one player sees, may do and reads. A front end draws this, and knows nothing else."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar

from attrs import evolve

from mesos.client.client import Client
from mesos.presentation.actions.model import Action, ActionType
from mesos.presentation.actions.registry import STANDARD, Registry
from mesos.presentation.follower import Follower
from mesos.presentation.interfaces import IAdvisor, Topic
from mesos.presentation.message import Countdown, msg
from mesos.presentation.pages import RankingsPage, ReplayPage, ReportPage
from mesos.presentation.preferences import IPreferences
from mesos.presentation.state import ScreenName, State
from mesos.presentation.views.board import Board
from mesos.presentation.views.match import MatchView, match_view, tone
from mesos.presentation.views.pages import RankingsView, ReplayView, rankings_view, replay_view
from mesos.presentation.views.report import ReportView, report_view
from mesos.presentation.views.result import ResultView, result_view
from mesos.presentation.views.screen import (
    Banner,
    ChatLine,
    GuideView,
    Offers,
    SettingsView,
    TitleView,
    chat_lines,
    seated,
)
from mesos.presentation.views.tables import LobbyView, TablesView, lobby_view, tables_view
from mesos.presentation.views.welcome import WelcomeView
from mesos.presentation.words.notices import link_text
from mesos.rules import Record

HomeView = TitleView | TablesView | LobbyView | MatchView | ResultView
PageView = RankingsView | ReplayView | ReportView | SettingsView | GuideView
View = HomeView | PageView

_T = TypeVar("_T")
_NO_VALUES: Mapping[str, str] = MappingProxyType({})
_FRESH_FOR = 0.25
"""Seconds for which a view is used again if nothing changes. Its countdowns are that exact."""


class Presenter(State):
    """`extra` holds the actions that only this kind of client has, such as saving a file."""

    def __init__(
        self,
        client: Client,
        preferences: IPreferences,
        advisor: IAdvisor,
        *,
        languages: Sequence[str] = (),
        pictures: bool = True,
        site: str | None = None,
        extra: Sequence[ActionType] = (),
    ) -> None:
        super().__init__(client, preferences, advisor, languages, pictures)
        self.site = site
        self._registry = Registry(self, (*STANDARD, *extra))
        self._follower = Follower(self)
        self._cache: dict[str, Any] = {}
        self._cached_for: object = None
        self._chat: tuple[ChatLine, ...] = ()
        self._chat_made_of: object = None

    def close(self) -> None:
        self._follower.stop()
        self.current_review, self.pages = None, []

    def changed(self, topic: Topic) -> None:
        super().changed(topic)
        self._follower.follow_page()

    @property
    def now(self) -> float:
        return self.model.now

    @property
    def counting(self) -> bool:
        """Whether a countdown may be on show, so that the screen changes each second."""
        match = self.model.live_match
        timed = match and (match.away or match.paused or match.clock_left(self.now) is not None)
        return bool(timed) or self.model.link.status == "rejoining"

    # What the player sees

    @property
    def screen(self) -> View:
        """The page that is open, or else the home."""
        return self._cached("page", self._page_view) if self.page else self.home

    @property
    def home(self) -> HomeView:
        """What goes with where the player is."""
        view: HomeView | None
        match self.home_name:
            case "match":
                view = self.match_view
            case "result":
                view = self.result_view
            case "lobby":
                view = self._cached("lobby", lambda: lobby_view(self, self._offers("lobby")))
            case "tables":
                view = self.tables_view
            case "title":
                view = TitleView(
                    title=msg("Mesos"), actions=self._offers("title").own, status=self.busy
                )
        assert view is not None
        return view

    @property
    def welcome(self) -> WelcomeView | None:
        """For a newcomer who is at no table. So it never comes between a guest and their seat."""
        if not self.is_newcomer or self.home_name not in ("title", "tables"):
            return None
        return WelcomeView(self.find("guided"), self.find("no-guide"))

    @property
    def tables_view(self) -> TablesView:
        return self._cached("tables", lambda: tables_view(self, self._offers("tables")))

    @property
    def match_view(self) -> MatchView | None:
        """Of the current match or the last, whatever the screen."""
        match = self.model.match
        if match is None:
            return None
        return self._cached("match", lambda: match_view(self, match, self._offers("match")))

    @property
    def result_view(self) -> ResultView | None:
        over = self.model.result
        if over is None:
            return None
        return self._cached("result", lambda: result_view(self, over, self._offers("result")))

    @property
    def board(self) -> Board | None:
        """Of the replay that is open, or else of the current match or the last."""
        view = self.screen
        shown = view if isinstance(view, ReplayView) else self.match_view
        return shown.board if shown else None

    @property
    def chat(self) -> tuple[ChatLine, ...]:
        """It is long and seldom changes, so unlike a view it outlasts a move."""
        model = self.model
        hearing = model.nickname, self.all_muted, tuple(self.muted)
        made_of = tuple(model.chat), seated(self), hearing
        if made_of != self._chat_made_of:
            self._chat, self._chat_made_of = chat_lines(self), made_of
        return self._chat

    @property
    def banner(self) -> Banner | None:
        """Trouble with the link, or the player's turn while a page covers the board."""
        link, match = self.model.link, self.model.live_match
        if link.status in ("rejoining", "ended") and (trouble := link_text(link, self.now)):
            return Banner(trouble, "trouble", (evolve(self.find("reconnect"), shown=True),))
        recap = isinstance(self.page, ReplayPage) and self.page.recap
        if not (self.page and match and match.my_turn) or match.paused or recap:
            return None
        left = match.clock_left(self.now)
        only_bots_wait = left is None and len(match.bots) + 1 == len(match.position.seats)
        if only_bots_wait and isinstance(self.page, ReplayPage):
            return None  # It would lie over the replay's own heading, for no hurry.
        timed = msg("It is your turn: {time} left.", time=Countdown(left or 0))
        text = msg("It is your turn.") if left is None else timed
        return Banner(text, tone(match, self.now), (Action("back", msg("Back"), icon="back"),))

    # What the player may do

    @property
    def action_types(self) -> list[ActionType]:
        return list(self._registry.types.values())

    @property
    def action_types_by_id(self) -> Mapping[str, ActionType]:
        return self._registry.types

    def offered(self) -> list[Action]:
        """Every action of the open page and of the home, drawn or not, open or closed."""
        screens = dict.fromkeys([self.screen_name, self.home_name])
        return [action for screen in screens for action in self._registry.offered_on(screen)]

    def find(self, id: str, argument: str = "") -> Action:
        """The action that `perform` would take. Raises `Refusal` if there is none now."""
        return self._registry.find(id, argument)

    async def perform(
        self,
        id: str,
        argument: str = "",
        values: Mapping[str, str] = _NO_VALUES,
        version: int | None = None,
    ) -> None:
        """Raises `Refusal`. Any question must have been asked already.

        `version` is that of the position which the player saw, if it may be an old one.
        """
        await self._registry.perform(id, argument, values, version)

    def open_replay(self, record: Record, seat: int | None = None) -> None:
        """Raises `BadRecord`."""
        self.open(ReplayPage.of(record, seat))

    def _offers(self, screen: ScreenName) -> Offers:
        return self._cached(f"{screen} offers", lambda: Offers(self._registry.drawn_on(screen)))

    def _page_view(self) -> PageView:
        page = self.page
        assert page is not None
        offers = self._offers(page.name)
        if isinstance(page, RankingsPage):
            return rankings_view(self, page, offers)
        if isinstance(page, ReplayPage):
            return replay_view(page, offers, self.review_of(page.record))
        if isinstance(page, ReportPage):
            return report_view(page, offers)
        if page.name == "settings":
            return SettingsView(title=msg("Settings"), actions=offers.own)
        return GuideView(title=msg("How to play"), actions=offers.own)

    def _cached(self, name: str, make: Callable[[], _T]) -> _T:
        moment = self.revision, self.now // (_FRESH_FOR if self.counting else 30), self.site
        if moment != self._cached_for:
            self._cache, self._cached_for = {}, moment
        if name not in self._cache:
            self._cache[name] = make()
        value: _T = self._cache[name]
        return value
