"""One browser's client, which lives in the server and outlasts the browser's sleep."""

from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from secrets import token_hex
from typing import Any, TypeGuard

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from zope.interface import implementer

from mesos.client.tokens import MemoryTokens
from mesos.frontends.web.cookies import Credentials
from mesos.frontends.web.http.guard import Rejected, Rejection
from mesos.frontends.web.http.limits import WebLimits
from mesos.frontends.web.pages.fragments import Fragments
from mesos.frontends.web.patches import SentPages
from mesos.frontends.web.polls import PollEnd, Polls
from mesos.frontends.web.work_queue import Job, WorkQueue
from mesos.presentation.interfaces import IView
from mesos.presentation.message import msg
from mesos.presentation.presenter import Presenter
from mesos.presentation.words.game.log import Entry
from mesos.protocol.interfaces import IDialer
from mesos.rules import Event, Position

_NEWS_KEPT = 80
_REST_FOR_EACH_TABLE = 0.03
"""Seconds between two drawings of the list of tables."""


@frozen
class Moved:
    nicknames: tuple[str, ...]
    events: list[Event]


News = Entry | Moved | str
"""A line of the log, a move, or the name of an alert."""


@implementer(IView)
class Core:
    """A presenter, which all of the browser's tabs show. `revision` counts its changes."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: WebLimits,
        work: WorkQueue,
        presenter: Presenter,
        on_idle: Callable[["Core"], object],
    ) -> None:
        self.id = token_hex(4)
        self.presenter = presenter
        self.token = ""
        """The one that its first sign-in gave."""
        self.polls = Polls(clock, limits)
        self.sent = SentPages()
        self.revision = 0
        self.unread_chat = 0
        self.fragments: Fragments | None = None
        """Those of its table, which last while any core holds them."""
        self.heard_at = clock.seconds()
        self._tokens = MemoryTokens()
        self._clock = clock
        self._limits = limits
        self._work = work
        self._news: deque[tuple[int, News]] = deque(maxlen=_NEWS_KEPT)
        self._actions = 0
        self._lookers = 0
        self._looking_away: IDelayedCall | None = None
        self._listing: IDelayedCall | None = None
        self._list_rests_until = 0.0
        self._expiry = clock.callLater(limits.core_time, on_idle, self)
        presenter.log = deque(maxlen=0)  # Pages tell of the match from its history, and of news.
        presenter.attach(self)

    async def sign_in(self, dialer: IDialer, known: Credentials, invitation: str | None) -> None:
        """Raises `Refusal`."""
        self._tokens.token = known.token
        client = self.presenter.client
        await client.sign_in(dialer, known.nickname, self._tokens, invitation=invitation)
        self.token = self._tokens.token

    @property
    def credentials(self) -> Credentials:
        """What its browser's cookie should hold. Either may change when the client rejoins."""
        return Credentials(self.presenter.model.nickname, self._tokens.token or "")

    @property
    def mark(self) -> str:
        """What a page sends back to say how much it has seen."""
        return f"{self.id}.{self.revision}"

    def news_since(self, mark: str) -> list[News]:
        core, _, revision = mark.partition(".")
        if core != self.id or not revision.isascii() or not revision.isdecimal():
            return []
        seen = int(revision[:18])
        unseen = takewhile(lambda numbered: numbered[0] > seen, reversed(self._news))
        return [news for _, news in unseen][::-1]

    # What the presenter tells its views

    def changed(self, topic: str) -> None:
        if topic == "tables":
            self._list_changed()
        else:
            self._redraw()

    def logged(self, entry: Entry) -> None:
        if entry.kind != "chat":
            self._add(entry)
        elif (line := self.presenter.chat[-1]).mine:
            self._redraw()
        else:
            self.unread_chat += 1
            self._add(Entry("chat", msg("{player}: {text}", player=line.player, text=line.text)))

    def moved(self, before: Position, after: Position, events: list[Event]) -> None:
        self._add(Moved(after.nicknames, events))

    def alerted(self, alert: str) -> None:
        self._add(alert)

    def _add(self, news: News) -> None:
        self._news.append((self.revision + 1, news))
        self._redraw()

    def _redraw(self) -> None:
        self.revision += 1
        self.polls.end_all(PollEnd.CHANGED)

    def _list_changed(self) -> None:
        """The more tables there are, the more they change, and the more it costs to draw them."""
        now = self._clock.seconds()
        if _pending(self._listing):
            return
        if now < self._list_rests_until:
            self._listing = self._clock.callLater(self._list_rests_until - now, self._draw_list)
        else:
            self._draw_list()

    def _draw_list(self) -> None:
        rest = _REST_FOR_EACH_TABLE * len(self.presenter.model.tables)
        self._list_rests_until = self._clock.seconds() + rest
        self._redraw()

    # Its share of the reactor

    def soon(self, job: Job) -> None:
        self._work.add(job, self._urgent)

    def turn(self) -> Deferred[None]:
        """Await it before drawing a page. Changes that come together are then drawn once."""
        return self._work.turn(self._urgent)

    @property
    def _urgent(self) -> bool:
        """Whether someone is waiting for it: its player, who has just acted, or a table."""
        return self._actions > 0 or self.presenter.model.place in ("playing", "lobby")

    # Requests

    @contextmanager
    def serving(self, looking: bool) -> Iterator[None]:
        """For the length of a request. `looking` is whether its page is before the player."""
        self.heard_at = self._clock.seconds()
        if self._expiry.active():
            self._expiry.reset(self._limits.core_time)
        if looking:
            self._lookers += 1
            _cancel(self._looking_away)
            self.presenter.client.set_looking(True)
        try:
            yield
        finally:
            if looking:
                self._lookers -= 1
            if not (self._lookers or _pending(self._looking_away)) and self._expiry.active():
                self._looking_away = self._clock.callLater(
                    self._limits.looking_time, self.presenter.client.set_looking, False
                )

    async def run(self, action: Coroutine[Any, Any, object]) -> bool:
        """Whether an action has not been refused, so far. A slow one goes on after this returns."""
        if self._actions >= self._limits.actions_per_core:
            action.close()
            raise Rejected(Rejection.TOO_FREQUENT)
        self._actions += 1
        answer: Deferred[bool] = Deferred()
        timer = self._clock.callLater(self._limits.action_time, answer.callback, True)

        def finished(accepted: object) -> None:
            self._actions -= 1
            if timer.active():
                timer.cancel()
                # Not at once: the rest of what the server sent with its answer comes first.
                self._work.add(partial(answer.callback, accepted is True), urgent=True)

        self.presenter.attempt(action).addBoth(finished)
        return await answer

    async def close(self) -> None:
        """Sign out, keeping the player's seats."""
        for call in (self._expiry, self._looking_away, self._listing):
            _cancel(call)
        self.presenter.detach(self)
        self.presenter.close()
        self.polls.end_all(PollEnd.NOTHING)
        await self.presenter.client.disconnect()
        # A client is full of reference cycles, and the collector may not come for a long time.
        self.presenter.model.forget_server()
        self._news.clear()
        self.fragments = None


def _pending(call: IDelayedCall | None) -> TypeGuard[IDelayedCall]:
    return call is not None and call.active()


def _cancel(call: IDelayedCall | None) -> None:
    if _pending(call):
        call.cancel()
