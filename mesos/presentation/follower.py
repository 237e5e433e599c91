"""Follows the model: puts its news into words, and does what must not wait for the player."""

from contextlib import suppress

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.internet.task import LoopingCall
from zope.interface import implementer

from mesos.client.news import Alert, IModelObserver, News, Notice, Played, Topic
from mesos.presentation.actions.rankings import load
from mesos.presentation.actions.review import review_is_due, run_review
from mesos.presentation.message import msg
from mesos.presentation.pages import RankingsPage
from mesos.presentation.state import State
from mesos.presentation.views.screen import speaker
from mesos.presentation.words.notices import chat_text, levels_text, notice_text, over_text
from mesos.presentation.words.refusals import explain
from mesos.protocol.errors import Refusal
from mesos.protocol.updates import Announcement, Chat, GameOver
from mesos.rules import Event, Position

SEND_PLAN_WITH = 2.0
"""The seconds left on the turn clock at which a staged plan is sent unasked."""
ASK_WHO_EVERY = 5.0
"""Seconds between two requests for who is online, while that list is open."""


@implementer(IModelObserver)
class Follower:
    def __init__(self, state: State) -> None:
        self._state = state
        self._model = state.model
        self._plan_timer: IDelayedCall | None = None
        self._who_timer = LoopingCall(self._reload_page)
        self._who_timer.clock = state.client.clock
        self._model.attach(self)

    def stop(self) -> None:
        with suppress(ValueError):  # It has stopped already.
            self._model.detach(self)
        self._cancel_plan_timer()
        if self._who_timer.running:
            self._who_timer.stop()

    def follow_page(self) -> None:
        """The server tells nobody when people come and go, so an open list of them asks."""
        page = self._state.page
        wanted = isinstance(page, RankingsPage) and page.tab == "who"
        if wanted and not self._who_timer.running:
            self._who_timer.start(ASK_WHO_EVERY, now=False)
        elif self._who_timer.running and not wanted:
            self._who_timer.stop()

    def changed(self, topic: Topic) -> None:
        state, model = self._state, self._model
        # A lobby that is only passed through, as in dealing a rematch, keeps the result on show.
        moved_on = model.place != "tables" and not (model.place == "lobby" and state.busy)
        if topic == "place" and moved_on:
            state.after_match = None
        elif topic == "link" and model.link.status == "online":
            self._reload_page()
        self._time_the_plan()
        state.changed(topic)

    def told(self, news: News) -> None:
        state, model = self._state, self._model
        match news:
            case Played() | Notice("while-away" | "played-for-you") if state.retrying:
                pass  # The player has just seen these moves.
            case Notice("match-begins") if state.pictures and state.busy:
                # The player has just dealt it, and a needless notice would cover its first lesson.
                if model.match and (levels := levels_text(model.match)):
                    state.note(levels)
            case GameOver() if state.retrying and news.match == state.retrying.match:
                pass  # It has only made way for its retry.
            case GameOver() if state.solo and state.busy and not news.standings:
                pass  # The player has just chosen to drop it for a new game.
            case Played(version) if model.match:
                for entry in state.narration(model.match).entries(version):
                    state.add_to_log(entry)
            case Notice(kind) if text := notice_text(news, model):
                state.note(text, "error" if kind == "clock-warning" else "notice")
            case Chat() if state.hears(news.nickname):
                state.note(chat_text(news, speaker(state, news.nickname, news.spectator)), "chat")
            case Announcement():
                state.note(msg("From the server's host: {text}", text=news.text))
            case GameOver():
                seen = model.match is not None and model.match.result is news
                if seen:
                    state.after_match = "result"
                state.note(over_text(news, seen, model.nickname))
                if seen and review_is_due(state):
                    state.attempt(run_review(state))
            case Refusal():
                state.note(explain(news), "error")

    def moved(self, before: Position, after: Position, events: list[Event]) -> None:
        self._state.tell_views(lambda view: view.moved(before, after, events))

    def alerted(self, alert: Alert) -> None:
        self._state.tell_views(lambda view: view.alerted(alert))

    def _reload_page(self) -> None:
        async def reload(page: RankingsPage) -> None:
            with suppress(Refusal):  # The page itself says what went wrong.
                await load(self._state, page)

        if isinstance(self._state.page, RankingsPage):
            Deferred.fromCoroutine(reload(self._state.page))

    def _time_the_plan(self) -> None:
        """The clock would choose other cards than those that the player has staged."""
        self._cancel_plan_timer()
        match = self._model.live_match
        left = match.clock_left(self._model.now) if match else None
        online = self._model.link.status == "online"
        if online and match and match.plan and match.my_turn and not match.sending and left:
            delay = max(left - SEND_PLAN_WITH, left / 2)
            self._plan_timer = self._state.client.clock.callLater(delay, self._send_plan)

    def _send_plan(self) -> None:
        self._state.note(msg("Time is running out, so your plan is sent as it stands."))
        self._state.attempt(self._state.client.turn.confirm(keep=False))

    def _cancel_plan_timer(self) -> None:
        if self._plan_timer and self._plan_timer.active():
            self._plan_timer.cancel()
