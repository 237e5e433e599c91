"""All that a client knows, kept up to date from the server's messages."""

from collections import deque
from typing import Literal

from twisted.internet.interfaces import IReactorTime

from mesos.client.interfaces import Alert, IClientView, Topic
from mesos.client.link.session import ConnectionState
from mesos.client.state.match_state import MatchState
from mesos.client.state.plan import Plan
from mesos.presentation.words.basics import countdown, listed
from mesos.presentation.words.events import Entry, EntryKind
from mesos.presentation.words.scores import result_headline
from mesos.presentation.words.tables import absence_text, pause_text, settings_text
from mesos.protocol import updates
from mesos.protocol.message import Update
from mesos.protocol.text import nickname_key
from mesos.protocol.values import Table
from mesos.rules import Event, Step

Place = Literal["outside", "tables", "lobby", "playing", "watching"]

LOG_LENGTH = 2000
MAX_NOTE = 1000
MAX_TABLES = 1000


class Model:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._views: list[IClientView] = []
        self._introduction: updates.MatchIntroduction | None = None
        self._tables: dict[str, Table] = {}
        self.link = ConnectionState()
        self.nickname = ""
        self.place: Place = "outside"
        """A match stays the place while the link is being mended."""
        self.table_count = 0
        self.lobby: updates.Lobby | None = None
        self.match: MatchState | None = None
        """The current match, or the last until another begins."""
        self.result: updates.GameOver | None = None
        """Of the last match. It may come before `match` does, for one that ended unseen."""
        self.rematch: updates.RematchOffered | None = None
        self.log: deque[Entry] = deque(maxlen=LOG_LENGTH)
        self.chat: deque[updates.Chat] = deque(maxlen=LOG_LENGTH)
        """Of this lobby and its match, without what was muted."""
        self.muted: dict[str, str] = {}
        """Nicknames, by `nickname_key`."""
        self.all_muted = False

    @property
    def now(self) -> float:
        return self._clock.seconds()

    @property
    def tables(self) -> list[Table]:
        """Those that can be joined come first."""
        return sorted(self._tables.values(), key=lambda table: table.playing)

    def attach(self, view: IClientView) -> None:
        self._views.append(view)

    def detach(self, view: IClientView) -> None:
        self._views.remove(view)

    def changed(self, topic: Topic) -> None:
        for view in list(self._views):
            view.changed(topic)

    def note(self, text: str, kind: EntryKind = "notice") -> None:
        self._add([Entry(kind, text[:MAX_NOTE])])

    def mute(self, nickname: str | None, muted: bool = True) -> None:
        """Stop or start hearing one player, or with None everyone."""
        if nickname is None:
            self.all_muted = muted
            self.muted.clear()
        elif muted:
            self.muted[nickname_key(nickname)] = nickname
        else:
            self.muted.pop(nickname_key(nickname), None)

    def set_link(self, link: ConnectionState) -> None:
        before, self.link = self.link, link
        if link.status == "rejoining" and before.status == "online":
            kept = " Your seat is kept." if self.place == "playing" else ""
            self.note(f"{link.reason} Reconnecting…{kept}", "error")
        elif link.status == "online" and before.status == "rejoining":
            self.note("Connected again.")
        elif link.status == "ended":
            self.note(link.reason, "error")
        if link.status in ("offline", "ended"):
            self.go("outside")
        self.changed("link")

    def go(self, place: Place) -> None:
        if place != "lobby":
            self.lobby = None
        if place not in ("playing", "watching") and self.match:
            self.match.leave()
        if place != self.place:
            self.place = place
            self.changed("place")

    def forget_server(self) -> None:
        self.match = self.result = self.rematch = self._introduction = None
        self._tables, self.table_count = {}, 0
        self.log.clear()
        self.chat.clear()

    def receive(self, update: Update) -> None:
        match update:
            case updates.AuthenticationResult():
                self._signed_in(update)
            case updates.LobbyList():
                self._tables = {}
                self._list(update.lobbies, (), update.total)
            case updates.LobbyChanges():
                self._list(update.changed, update.removed, update.total)
            case updates.Lobby():
                self._seated(update)
            case updates.LobbyLeft():
                removed = update.reason == "removed"
                self.note("The host has removed you." if removed else "The table has closed.")
                self.go("tables")
            case updates.RematchOffered():
                self.rematch = update
                self.note(f"{update.nickname} offers a rematch.")
                self.changed("result")
            case updates.MatchIntroduction():
                self._introduction = update
            case updates.GameUpdate() if self._introduction:
                introduction, self._introduction = self._introduction, None
                self._enter(introduction, update)
            case updates.GameOver():
                self._finish(update)
            case updates.Chat():
                self._hear(update)
            case updates.Error():
                self.note(update.message, "error")
            case _ if self.match and self.match.live:
                self._receive_in_match(self.match, update)

    def complete_match(self, over: updates.GameOver, steps: list[Step]) -> None:
        """Show the whole of a match that ended while this client was away."""
        names = [nickname_key(nickname) for nickname in steps[0].position.nicknames]
        me = nickname_key(self.nickname)
        match = self.match = MatchState.replayed(steps, names.index(me) if me in names else None)
        match.id, match.practice, match.result = over.match, over.practice, over
        self.changed("match")

    def _receive_in_match(self, match: MatchState, update: Update) -> None:
        if isinstance(update, updates.GameUpdate):
            if update.state.nicknames == match.position.nicknames:
                self._move(match, update)
        elif isinstance(update, updates.Presence):
            self._presence(match, update)
        elif isinstance(update, updates.TurnWarning):
            match.set_clock(update.seconds, self.now)
            if update.seat == match.seat:
                self.note(f"In {update.seconds:.0f} s a move will be made for you.", "error")
                self._alert("hurry")
            self.changed("presence")

    def _signed_in(self, result: updates.AuthenticationResult) -> None:
        self.nickname = result.nickname
        if result.match is None:
            self.go("tables")

    def _list(self, changed: tuple[Table, ...], removed: tuple[str, ...], total: int) -> None:
        for code in removed:
            self._tables.pop(code, None)
        for table in changed:
            if table.lobby in self._tables or len(self._tables) < MAX_TABLES:
                self._tables[table.lobby] = table
        self.table_count = total
        self.changed("tables")

    def _seated(self, lobby: updates.Lobby) -> None:
        before, self.lobby, self.rematch = self.lobby, lobby, None
        if before is None or before.lobby != lobby.lobby:
            self.chat.clear()
        else:
            for nickname in dict.fromkeys(before.members + lobby.members):
                moved = (nickname in before.members) != (nickname in lobby.members)
                if moved and nickname not in before.bots | lobby.bots:
                    self.note(f"{nickname} {'joins' if nickname in lobby.members else 'leaves'}.")
            if before.settings != lobby.settings:
                self.note(f"The table is now for {settings_text(lobby.settings)}.")
            if before.host != lobby.host and not lobby.quick:
                self.note(f"{lobby.host} is now the host.")
        self.go("lobby")
        self.changed("lobby")

    def _enter(self, introduction: updates.MatchIntroduction, update: updates.GameUpdate) -> None:
        seat = introduction.seat if isinstance(introduction, updates.GameStarted) else None
        if seat is not None and seat not in update.state.seats:
            return
        match = self.match
        same = match and (match.id, match.seat) == (introduction.match, seat)
        if match and same and match.position.nicknames == update.state.nicknames:
            plan, match.live = match.plan, True
            match.advance(update.state, update.version)
            news = match.record_events(introduction.history[len(match.history) :])
            self._tell_if_dropped(match, plan)
        else:
            match = self.match = MatchState(
                id=introduction.match,
                seat=seat,
                settings=introduction.settings,
                practice=introduction.practice,
                bots=introduction.bots,
                position=update.state,
                version=update.version,
            )
            known = _first_news(introduction.history, seat)
            match.record_events(introduction.history[:known])
            news = match.record_events(introduction.history[known:])
            if self.place != "lobby":
                self.chat.clear()
        match.recall_rows(introduction.rows)
        self.result = self.rematch = None
        if news and not update.version:
            self.note(f"The match begins, with {listed(match.position.nicknames)}.")
        elif news and seat is not None:
            self.note("While you were away:")
        self._add(news)
        self.go("watching" if seat is None else "playing")
        self.changed("match")
        if match.my_turn:
            self._alert("turn")

    def _move(self, match: MatchState, update: updates.GameUpdate) -> None:
        before, plan = match.position, match.plan
        entries = match.moved(update, self.now)
        if update.made_by and before.turn is not None:
            mover = "The clock" if update.made_by == "clock" else "A bot"
            self.note(f"{mover} moves for {before.nicknames[before.turn]}.")
        self._add(entries)
        self._tell_if_dropped(match, plan)
        for view in list(self._views):
            view.moved(before, match.position, match.history[-1])
        self.changed("match")
        if match.my_turn and (before.turn, before.phase) != (match.seat, match.position.phase):
            self._alert("turn")

    def _tell_if_dropped(self, match: MatchState, plan: Plan | None) -> None:
        if plan and not match.plan and not plan.was_played(match.history):
            self.note("The game has moved on, so your plan is dropped.")

    def _presence(self, match: MatchState, presence: updates.Presence) -> None:
        was_away, was_paused = match.away, pause_text(match, self.now)
        was_timed = match.settings.clock or match.clock_left(self.now) is not None
        match.set_presence(presence, self.now)
        if not was_timed:
            self._tell_if_hurried(match)
        for seat, nickname in enumerate(match.position.nicknames):
            old, new = was_away.get(seat), match.away.get(seat)
            if new and (not old or old.resigned != new.resigned):
                self.note(f"{nickname}: {absence_text(match, new, self.now)}.")
            elif old and not new and seat != match.seat:
                self.note(f"{nickname} is back.")
        paused = pause_text(match, self.now)
        if bool(paused) != bool(was_paused):
            self.note(paused or "Play goes on.")
        self.changed("presence")

    def _tell_if_hurried(self, match: MatchState) -> None:
        left, turn = match.clock_left(self.now), match.position.turn
        if left is not None and turn is not None:
            slow = "You are" if match.my_turn else f"{match.position.nicknames[turn]} is"
            self.note(f"{slow} put on the clock, with {countdown(left)} to move.")
            if match.my_turn:
                self._alert("hurry")

    def _finish(self, over: updates.GameOver) -> None:
        self.result = over
        if self.match and self.match.id == over.match:
            self.match.result = over
        elif self.match and not self.match.live:
            self.match = None
        seen = self.match is not None and self.match.id == over.match and self.match.live
        headline = result_headline(over)
        self.note(headline if seen else f"Match {over.match} ended without you. {headline}")
        if seen:
            self.go("tables")
        self.changed("result")
        self._alert("over")

    def _hear(self, chat: updates.Chat) -> None:
        muted = self.all_muted or nickname_key(chat.nickname) in self.muted
        if chat.nickname == self.nickname or not muted:
            self.chat.append(chat)
            watching = " (watching)" if chat.spectator else ""
            self.note(f"<{chat.nickname}{watching}> {chat.text}", "chat")

    def _add(self, entries: list[Entry]) -> None:
        for entry in entries:
            self.log.append(entry)
            for view in list(self._views):
                view.logged(entry)

    def _alert(self, alert: Alert) -> None:
        for view in list(self._views):
            view.alerted(alert)


def _first_news(history: list[list[Event]], seat: int | None) -> int:
    """Where a newcomer's news begins: after their own last choice, or a spectator's round."""
    for version in reversed(range(len(history))):
        for event in history[version]:
            if seat is None and event.kind == "round":
                return version
            if event.seat == seat and event.kind in ("place", "take", "pass"):
                return version + 1
    return 0
