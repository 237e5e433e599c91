"""All that a client knows, kept up to date from the server's messages."""

from collections import deque
from collections.abc import Iterable
from typing import Literal

from attrs import evolve
from twisted.internet.interfaces import IReactorTime

from mesos.client.link.session import ConnectionState
from mesos.client.news import Alert, IModelObserver, News, Notice, Played, Topic
from mesos.client.state.changes import lobby_notices, presence_notices
from mesos.client.state.match_state import MatchState
from mesos.client.state.plan import Plan
from mesos.protocol import updates
from mesos.protocol.message import Update
from mesos.protocol.text import nickname_key
from mesos.protocol.values import Seat, Table
from mesos.rules import Event, Step

Place = Literal["outside", "tables", "lobby", "playing", "watching"]

MAX_CHAT_LINES = 500
MAX_TABLES = 1000
_LAST_DATE = 2**35
"""A later Unix time, from a broken server, could not be shown as a date."""


class Model:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._observers: list[IModelObserver] = []
        self.link = ConnectionState()
        self.nickname = ""
        self.place: Place = "outside"
        """A table stays the place while the link is being mended."""
        self.lobby: updates.Lobby | None = None
        self.forget_server()

    def forget_server(self) -> None:
        self._introduction: updates.MatchIntroduction | None = None
        self._tables: dict[str, Table] = {}
        self._server_date_offset = 0.0
        self._told_chat: deque[updates.Chat] = deque(maxlen=MAX_CHAT_LINES)
        self.table_count = 0
        self.seats: tuple[Seat, ...] = ()
        """This player's seats, as last listed, with those that wait for them first."""
        self.invitation: updates.Invitation | None = None
        self.match: MatchState | None = None
        """The current match, or the last until another begins."""
        self.result: updates.GameOver | None = None
        """Of the last match. It may come before `match` does, for one that ended unseen."""
        self.after: updates.AfterMatch | None = None
        """The table of a finished match, while this player can chat there or ask for a rematch."""
        self.rematch: updates.RematchOffered | None = None
        self.chat: deque[updates.Chat] = deque(maxlen=MAX_CHAT_LINES)

    @property
    def now(self) -> float:
        return self._clock.seconds()

    @property
    def tables(self) -> list[Table]:
        """Those that can be joined come first."""
        return sorted(self._tables.values(), key=lambda table: table.playing)

    @property
    def live_match(self) -> MatchState | None:
        """The match that this client is playing or watching now."""
        return self.match if self.match and self.match.live else None

    @property
    def other_seats(self) -> list[Seat]:
        """The seats at tables other than the one where the player is."""
        match = self.live_match if self.place == "playing" else None
        table = self.lobby or match
        here = table.lobby if table else None
        return [s for s in self.seats if s.lobby != here and not (match and s.match == match.id)]

    @property
    def server_date(self) -> float:
        """As a Unix time, whatever this machine's date is. It is known once seats are listed."""
        return self.now + self._server_date_offset

    def age(self, date: float) -> float:
        """The seconds since one of the server's dates."""
        return max(0, self.server_date - date)

    def attach(self, observer: IModelObserver) -> None:
        self._observers.append(observer)

    def detach(self, observer: IModelObserver) -> None:
        self._observers.remove(observer)

    def changed(self, topic: Topic) -> None:
        for observer in list(self._observers):
            observer.changed(topic)

    def tell(self, *news: News) -> None:
        for item in news:
            for observer in list(self._observers):
                observer.told(item)

    def set_link(self, link: ConnectionState) -> None:
        before, self.link = self.link, link
        if link.status == "rejoining" and before.status == "online":
            self.tell(Notice("link-lost"))
        elif link.status == "online" and before.status == "rejoining":
            self.tell(Notice("link-back"))
        elif link.status == "ended":
            self.tell(Notice("link-ended"))
        if link.status in ("offline", "ended"):
            self.go("outside")
        self.changed("link")

    def go(self, place: Place) -> None:
        if place != "lobby":
            self.lobby = None
        if place not in ("playing", "watching") and self.match:
            self.match.leave()
        if place != "tables":
            self.after = self.rematch = None
        if place != self.place:
            self.place = place
            self.changed("place")

    def receive(self, update: Update) -> None:
        match update:
            case updates.AuthenticationResult():
                self.nickname, self.after, self.rematch = update.nickname, None, None
                if update.match is None and update.lobby is None:
                    self.go("tables")
            case updates.LobbyList():
                self._tables = {}
                self._list(update.lobbies, (), update.total)
            case updates.LobbyChanges():
                self._list(update.changed, update.removed, update.total)
            case updates.Seats():
                self.seats = update.results
                self._server_date_offset = min(max(0, update.now), _LAST_DATE) - self.now
                self.changed("seats")
            case updates.YourTurn():
                self._turn_elsewhere(update.match)
            case updates.Invitation():
                self.invitation = update
                self.changed("lobby")
            case updates.Lobby():
                self._seated(update)
            case updates.LobbyLeft():
                self.tell(Notice("removed" if update.reason == "removed" else "table-closed"))
                self.go("tables")
            case updates.MatchIntroduction():
                self._introduction = update
            case updates.GameUpdate() if self._introduction:
                introduction, self._introduction = self._introduction, None
                self._enter(introduction, update)
            case updates.GameOver():
                self._finish(update)
            case updates.AfterMatch() | updates.RematchOffered() | updates.RematchWithdrawn():
                self._after_match(update)
            case updates.Chat():
                self._hear([update])
            case updates.ChatHistory():
                self.chat.clear()
                self._hear(update.lines, again=True)
            case updates.Announcement():
                self.tell(update)
            case updates.Error():
                self.tell(update.refusal())
            case _ if self.live_match:
                self._receive_in_match(self.live_match, update)

    def forget_seat(self, match: int) -> None:
        self.seats = tuple(seat for seat in self.seats if seat.match != match)

    def complete_match(self, over: updates.GameOver, steps: list[Step]) -> None:
        """Show the whole of a match that ended while this client was away."""
        names = [nickname_key(nickname) for nickname in steps[0].position.nicknames]
        me = nickname_key(self.nickname)
        match = self.match = MatchState.replayed(steps, names.index(me) if me in names else None)
        match.id, match.practice, match.result = over.match, over.practice, over
        self.changed("match")

    # Before a match

    def _list(self, changed: tuple[Table, ...], removed: tuple[str, ...], total: int) -> None:
        for code in removed:
            self._tables.pop(code, None)
        for table in changed:
            if table.lobby in self._tables or len(self._tables) < MAX_TABLES:
                self._tables[table.lobby] = table
        self.table_count = total
        self.changed("tables")

    def _turn_elsewhere(self, match: int) -> None:
        code = next((seat.lobby for seat in self.seats if seat.match == match), "")
        self.tell(Notice("turn-elsewhere", code))
        self._alert("turn")

    def _seated(self, lobby: updates.Lobby) -> None:
        before, self.lobby = self.lobby, lobby
        if before is None or before.lobby != lobby.lobby:
            self.chat.clear()
        else:
            self.tell(*lobby_notices(before, lobby))
        self.go("lobby")
        self.changed("lobby")

    def _hear(self, lines: Iterable[updates.Chat], again: bool = False) -> None:
        for line in lines:
            self.chat.append(line)
            if not (again and line in self._told_chat):
                self._told_chat.append(line)
                self.tell(line)
        self.changed("chat")

    # In a match

    def _enter(self, introduction: updates.MatchIntroduction, update: updates.GameUpdate) -> None:
        seat = introduction.seat if isinstance(introduction, updates.GameStarted) else None
        if seat is not None and seat not in update.state.seats:
            return
        match, plan = self.match, None
        same = match and (match.id, match.seat) == (introduction.match, seat)
        if match and same and match.position.nicknames == update.state.nicknames:
            plan, match.live = match.plan, True
            match.advance(update.state, update.version)
            first_news = len(match.history)
        else:
            match = self.match = _new_match(introduction, seat, update)
            first_news = _first_news(introduction)
            if self.place != "lobby":
                self.chat.clear()
        match.record_events(introduction.history[len(match.history) :])
        match.recall_rows(introduction.rows)
        match.watchers = updates.Watchers(nicknames=(), total=0)
        self.result = None
        self._tell_if_dropped(match, plan)
        if first_news < len(match.history):
            if not update.version:
                self.tell(Notice("match-begins"))
            elif seat is not None:
                match.missed = range(max(1, first_news), len(match.history))
                self.tell(Notice("while-away"))
            self.tell(Played(first_news))
            match.made_for_me = _moves_made_for_the_player(introduction)
            if match.made_for_me:
                self.tell(Notice("played-for-you"))
        self.go("watching" if seat is None else "playing")
        self.changed("match")
        if match.my_turn:
            self._alert("turn")

    def _receive_in_match(self, match: MatchState, update: Update) -> None:
        match update:
            case updates.GameUpdate() if update.state.nicknames == match.position.nicknames:
                self._move(match, update)
            case updates.Presence():
                self._presence(match, update)
            case updates.Watchers():
                match.watchers = update
                self.changed("presence")
            case updates.TurnWarning():
                match.set_clock(update.seconds, self.now)
                if update.seat == match.seat:
                    self.tell(Notice("clock-warning"))
                    self._alert("hurry")
                self.changed("presence")

    def _move(self, match: MatchState, update: updates.GameUpdate) -> None:
        before, plan = match.position, match.plan
        match.moved(update, self.now)
        if update.made_by and before.turn is not None:
            mover = before.nicknames[before.turn]
            self.tell(Notice("clock-moved" if update.made_by == "clock" else "bot-moved", mover))
        self.tell(Played(len(match.history) - 1))
        self._tell_if_dropped(match, plan)
        for observer in list(self._observers):
            observer.moved(before, match.position, match.history[-1])
        self.changed("match")
        if match.my_turn and (before.turn, before.phase) != (match.seat, match.position.phase):
            self._alert("turn")

    def _tell_if_dropped(self, match: MatchState, plan: Plan | None) -> None:
        if plan and not match.plan and not plan.was_played(match.history):
            self.tell(Notice("plan-dropped"))

    def _presence(self, match: MatchState, presence: updates.Presence) -> None:
        before = evolve(match)
        match.set_presence(presence, self.now)
        notices = presence_notices(before, match, self.now)
        self.tell(*notices)
        if match.my_turn and any(notice.kind in ("clock-started", "late") for notice in notices):
            self._alert("hurry")
        self.changed("presence")

    # After a match

    def _finish(self, over: updates.GameOver) -> None:
        match = self.match if self.match and self.match.id == over.match else None
        self.forget_seat(over.match)
        idle = self.place == "tables" and not (self.result and self.after)
        in_view = match is not None and (match.live or self.place == "tables")
        if not (idle or in_view):
            # The end of another match must not take the player away from where they are.
            self.tell(over)
            self.changed("seats")
            return
        self.result, self.match = over, match
        if match:
            match.result = over
        if match and match.live and match.seat is not None:
            self.after = updates.AfterMatch(match=over.match, members=match.position.nicknames)
        self.tell(over)
        self.go("tables")
        self.changed("result")
        self._alert("over")

    def _after_match(
        self, update: updates.AfterMatch | updates.RematchOffered | updates.RematchWithdrawn
    ) -> None:
        if isinstance(update, updates.AfterMatch):
            self.after = update if update.members else None
            if not update.members:
                self.rematch = None
        elif isinstance(update, updates.RematchOffered):
            self.rematch = update
            self.tell(Notice("rematch-offered", update.nickname))
        elif self.rematch:
            self.rematch = None
            self.tell(Notice("rematch-withdrawn", update.nickname))
        self.changed("result")

    def _alert(self, alert: Alert) -> None:
        for observer in list(self._observers):
            observer.alerted(alert)


def _new_match(
    introduction: updates.MatchIntroduction, seat: int | None, update: updates.GameUpdate
) -> MatchState:
    return MatchState(
        id=introduction.match,
        seat=seat,
        settings=introduction.settings,
        practice=introduction.practice,
        bots=introduction.bots,
        lobby=introduction.lobby,
        hints=introduction.hints,
        position=update.state,
        version=update.version,
    )


def _first_news(introduction: updates.MatchIntroduction) -> int:
    """Where a newcomer's news begins: after their own last move, or with a spectator's round."""
    if isinstance(introduction, updates.GameStarted):
        return introduction.last_own_move + 1 if introduction.last_own_move > 0 else 0
    rounds = [n for n, events in enumerate(introduction.history) if _begins_round(events)]
    return max(rounds, default=0)


def _moves_made_for_the_player(introduction: updates.MatchIntroduction) -> int:
    if not isinstance(introduction, updates.GameStarted):
        return 0
    since = introduction.history[introduction.last_own_move + 1 :]
    # A move's first event is the move itself, and the rest are what followed from it.
    moves = [events[0] for events in since if events]
    return sum(m.seat == introduction.seat and m.kind in ("place", "take", "pass") for m in moves)


def _begins_round(events: list[Event]) -> bool:
    return any(event.kind == "round" for event in events)
