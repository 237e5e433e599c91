"""A client on the player's own machine: the presenter, with their files and their servers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from twisted.internet.interfaces import IReactorTime
from zope.interface import implementer

from mesos.client.client import Client
from mesos.client.tokens import ITokenStore
from mesos.desktop.actions import desktop_actions
from mesos.desktop.interfaces import IHosting, IOwnAdvisor
from mesos.desktop.servers import MakeDialer, Servers
from mesos.desktop.wanted_game import WantedGame
from mesos.presentation.actions.practice import rival_levels
from mesos.presentation.interfaces import Alert, IView, Topic
from mesos.presentation.message import Player, msg
from mesos.presentation.preferences import IPreferences, Rivals, Transport
from mesos.presentation.presenter import Presenter
from mesos.presentation.problem import Problem
from mesos.presentation.views.welcome import WelcomeView
from mesos.presentation.words.game.log import Entry
from mesos.protocol.text import nickname_key
from mesos.protocol.values import Level
from mesos.rules import Event, Position


class Desktop(Servers):
    """Await `close` before the reactor stops."""

    def __init__(
        self,
        clock: IReactorTime,
        *,
        make_dialer: MakeDialer,
        tokens: ITokenStore,
        preferences: IPreferences,
        hosting: IHosting,
        advisor: IOwnAdvisor,
        languages: Sequence[str] = (),
        pictures: bool = True,
    ) -> None:
        self.client = Client(clock)
        self.presenter = Presenter(
            self.client,
            preferences,
            advisor,
            languages=languages,
            pictures=pictures,
            extra=desktop_actions(self),
        )
        super().__init__(self.presenter, make_dialer, tokens, hosting)
        self._advisor = advisor
        self.presenter.attach(_SeatWatcher(self.remember_seat))
        if preferences.problem:
            self.presenter.note(preferences.problem, "error")

    async def close(self) -> None:
        await self.disconnect()
        self.presenter.close()
        await self._advisor.stop()

    def follow_browser(self, browser: Presenter) -> None:
        """The player goes on in a browser, at the server for games against bots."""
        browser.solo = browser.reviews_unasked = True
        browser.attach(_SeatWatcher(partial(self.remember_browser, browser)))

    def welcome(self, game: WantedGame) -> WelcomeView | None:
        """What `mesos play` shows a newcomer who has not said what to play."""
        if game.chosen or game.resume is not None or self.unfinished():
            return None
        preferences = self.presenter.preferences
        nickname = game.nickname or preferences.current.nickname
        preferences.override(nickname=nickname, transport=game.transport)
        return self.presenter.welcome

    def opening(self, game: WantedGame, can_ask: bool = True) -> Literal["resume", "deal", "ask"]:
        """What `mesos play` does first, if there is no welcome.

        Where nobody can be asked it resumes, and raises `Problem` rather than drop a game.
        """
        waiting = self.unfinished()
        if game.resume is not None or waiting is None:
            return "resume" if game.resume else "deal"
        if can_ask:
            return "ask"
        if game.chosen or nickname_key(game.nickname or waiting) != nickname_key(waiting):
            text = msg(
                "{player} has an unfinished game. Add --resume, or --new to drop it.",
                player=Player(waiting),
            )
            raise Problem(text)
        return "resume"

    async def deal_wanted(self, game: WantedGame) -> None:
        await self.deal(game.nickname, game.players, game.level, game.transport, game.deal)

    async def deal(
        self,
        nickname: str | None = None,
        players: int | None = None,
        level: Rivals | tuple[Level, ...] | None = None,
        transport: Transport = "tcp",
        deal: str | None = None,
    ) -> None:
        """A new game against bots. What is not given is as last time."""
        kept = self.presenter.preferences.current
        players, level = players or kept.practice_players, level or kept.practice_level
        await self.play(
            nickname or self.default_nickname(), rival_levels(level, players), transport, deal
        )
        if deal is None and isinstance(level, str):
            self.presenter.change_settings(practice_players=players, practice_level=level)


@implementer(IView)
class _SeatWatcher:
    """Has the notes of where the player is seated kept up to date."""

    def __init__(self, remember: Callable[[], None]) -> None:
        self._remember = remember

    def changed(self, topic: Topic) -> None:
        if topic in ("place", "seats"):
            self._remember()

    def logged(self, entry: Entry) -> None:
        pass

    def moved(self, before: Position, after: Position, events: list[Event]) -> None:
        pass

    def alerted(self, alert: Alert) -> None:
        pass
