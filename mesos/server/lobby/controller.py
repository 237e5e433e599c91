"""The phase in which a table gathers."""

from collections.abc import Sequence

from attrs import asdict, evolve, frozen
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol import commands, updates
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import Command
from mesos.protocol.text import BOT_SUFFIX, nickname_key
from mesos.protocol.values import Level, OnlinePlayer, Table, TableSettings
from mesos.rules import Record, shuffle
from mesos.rules.cards import MIN_PLAYERS
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done
from mesos.server.match.controller import Match
from mesos.server.sessions.session import IController, Request, Session, broadcast
from mesos.server.stored import StoredMatch, StoredSeat

_BOT_NAMES = ("Flint", "Ochre", "Ember", "Moss")


@frozen
class Bot:
    nickname: str
    level: Level


@implementer(IController)
class Lobby:
    """A table with a host, who is the first person at it."""

    def __init__(
        self,
        context: ServerContext,
        founder: Session,
        settings: TableSettings,
        bots: Sequence[Level] = (),
        listed: bool = True,
    ) -> None:
        if len(context.lobbies) >= context.config.limits.lobbies:
            raise Refusal(Code.SERVER_FULL, "This server has no room for another table.")
        self._context = context
        self._settings = settings
        self._listed = listed
        self._for_programs = founder.program
        self._members: list[Session | Bot] = []
        self._removed: set[str] = set()
        self._dealing = False
        self.closed = False
        self._add_bots(bots)
        self.code = context.claim_code()
        context.lobbies[self.code] = self

    @property
    def has_room(self) -> bool:
        return self._free_seats > 0 and not self._dealing

    def join(self, session: Session, request: Request) -> None:
        if session.key in self._removed:
            raise Refusal(Code.NOT_ALLOWED, "The host has removed you from that table.")
        if not self.has_room:
            raise Refusal(Code.LOBBY_FULL, "That table is full.")
        self._members.append(session)
        session.controller = self
        self._announce(request)

    def handle(self, session: Session, command: Command, request: Request) -> Done:
        match command:
            case commands.Say():
                broadcast(session.chat(command), self._sessions)
            case _ if self._dealing:
                raise Refusal(Code.WRONG_PHASE, "The match is starting.")
            case commands.LeaveLobby():
                self._unseat([session])
            case commands.StartLobby():
                return self._start(session)
            case commands.FillWithBots(level=level):
                self._fill(session, level)
            case commands.AddBot(level=level):
                self._require_host(session)
                self._add_bots([level])
                self._announce()
            case commands.RemoveMember(nickname=nickname):
                self._require_host(session)
                self._remove(nickname)
            case commands.ConfigureLobby():
                self._require_host(session)
                self._configure(TableSettings(**asdict(command)))
            case _:
                raise Refusal(Code.WRONG_PHASE, "You are in a lobby, waiting for a match to start.")
        return None

    def resume(self, session: Session) -> None:
        session.send(self._picture())

    def leave(self, session: Session) -> None:
        # Someone who drops during the deal is dealt in, as an absent player.
        if not self._dealing and not self.closed:
            self._unseat([session])

    def describe(self, session: Session) -> OnlinePlayer:
        code = self.code if self._public else None
        return OnlinePlayer(
            nickname=session.nickname, doing="waiting", lobby=code, bot=session.program
        )

    def close(self) -> None:
        self._dissolve()
        for session in self._sessions:
            session.controller = self._context.prelobby

    @property
    def _public(self) -> bool:
        return self._listed and not self._settings.private

    @property
    def _sessions(self) -> list[Session]:
        return [member for member in self._members if isinstance(member, Session)]

    @property
    def _bots(self) -> list[Bot]:
        return [member for member in self._members if isinstance(member, Bot)]

    @property
    def _hosts(self) -> list[Session]:
        """Who may host, in order. Programs count only at a table that a program opened."""
        return [session for session in self._sessions if self._for_programs or not session.program]

    @property
    def _free_seats(self) -> int:
        return self._settings.players - len(self._members)

    def _picture(self) -> updates.Lobby:
        return updates.Lobby(
            lobby=self.code,
            host=self._hosts[0].nickname,
            members=tuple(member.nickname for member in self._members),
            settings=self._settings,
            bots={bot.nickname: bot.level for bot in self._bots},
        )

    def _announce(self, request: Request | None = None) -> None:
        picture = self._picture()
        asker = request.connection.session if request else None
        if request:
            request.answer(picture)
        broadcast(picture, (session for session in self._sessions if session is not asker))
        if self._public:
            self._context.table_list.put(
                Table(
                    lobby=self.code,
                    players=self._settings.players,
                    members=picture.members,
                    quick=picture.quick,
                    clock=self._settings.clock,
                )
            )
        else:
            self._context.table_list.remove(self.code)

    def _require_host(self, session: Session) -> None:
        host = self._hosts[0]
        if session is not host:
            raise Refusal(Code.NOT_ALLOWED, f"Only the host, {host.nickname}, can do that.")

    def _add_bots(self, levels: Sequence[Level]) -> None:
        if len(levels) > self._free_seats:
            raise Refusal(Code.LOBBY_FULL, "The table is full.")
        if levels and self._context.bots + len(levels) > self._context.config.limits.bots:
            raise Refusal(Code.SERVER_FULL, "All of this server's bots are busy.")
        taken = {bot.nickname for bot in self._bots}
        names = [name + BOT_SUFFIX for name in _BOT_NAMES if name + BOT_SUFFIX not in taken]
        self._members += map(Bot, names, levels)
        self._context.bots += len(levels)

    def _fill(self, session: Session, level: Level) -> None:
        self._require_host(session)
        self._add_bots([level] * self._free_seats)
        self._announce()

    def _remove(self, nickname: str) -> None:
        key = nickname_key(nickname)
        for wanted in key, key + BOT_SUFFIX:
            for member in self._members:
                if nickname_key(member.nickname) == wanted:
                    return self._send_away(member)
        raise Refusal(Code.NOT_FOUND, "Nobody of that name is at the table.")

    def _send_away(self, member: Session | Bot) -> None:
        if member is self._hosts[0]:
            raise Refusal(Code.NOT_ALLOWED, "You cannot remove yourself, but you can leave.")
        if isinstance(member, Session):
            self._removed.add(member.key)
            member.send(updates.LobbyLeft(reason="removed"))
        self._unseat([member])

    def _configure(self, settings: TableSettings) -> None:
        if settings.players < len(self._members):
            raise Refusal(Code.LOBBY_FULL, f"{len(self._members)} are seated already.")
        self._settings, self._listed = settings, True
        self._announce()

    def _unseat(self, members: Sequence[Session | Bot]) -> None:
        for member in members:
            self._members.remove(member)
            if isinstance(member, Session):
                member.controller = self._context.prelobby
            else:
                self._context.bots -= 1
        if self._hosts:
            self._announce()
        else:
            broadcast(updates.LobbyLeft(reason="closed"), self._sessions)
            self.close()

    def _dissolve(self) -> None:
        self.closed = True
        self._context.bots -= len(self._bots)
        del self._context.lobbies[self.code]
        self._context.release_code(self.code)

    def _start(self, session: Session) -> Deferred[None]:
        if self._free_seats:
            self._require_host(session)
        return self._deal()

    def _deal(self) -> Deferred[None]:
        if len(self._members) < MIN_PLAYERS:
            raise Refusal(Code.TOO_FEW_PLAYERS, "A match needs two: wait, or add a bot.")
        random = self._context.random
        seated = random.sample(self._members, len(self._members))
        seats = tuple(map(_seat_for, seated))
        nicknames = tuple(member.nickname for member in seated)
        match = StoredMatch(
            id=0,
            code=self.code,
            record=Record.of(nicknames, shuffle(len(seated), random)),
            seats=seats,
            settings=evolve(self._settings, players=len(seats)),
            practice=self._settings.hints or any(seat.level or seat.program for seat in seats),
        )
        self._dealing = True
        return self._context.store.create_match(match).addCallbacks(
            lambda id: self._dealt(evolve(match, id=id)), self._not_dealt
        )

    def _dealt(self, match: StoredMatch) -> None:
        if not self.closed:
            self._dissolve()
            Match.begin(self._context, match, [s for s in self._sessions if not s.ended])

    def _not_dealt(self, failure: Failure) -> Failure:
        self._dealing = False
        dropped = [session for session in self._sessions if session.ended]
        if dropped and not self.closed:
            self._unseat(dropped)
        return failure


def _seat_for(member: Session | Bot) -> StoredSeat:
    if isinstance(member, Bot):
        return StoredSeat(key=None, level=member.level)
    return StoredSeat(key=member.key, program=member.program)
