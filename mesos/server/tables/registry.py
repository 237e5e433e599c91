"""The one registry of the tables in memory: lobbies, matches, and finished matches."""

from collections.abc import Callable, Sequence
from typing import Literal

from twisted.internet.defer import Deferred, maybeDeferred
from twisted.logger import Logger
from zope.interface import implementer

from mesos.protocol.reasons import Reason
from mesos.protocol.text import nickname_key
from mesos.protocol.updates import Chat
from mesos.protocol.values import Table, TableSettings
from mesos.rules import BadRecord
from mesos.server.context import ServerContext
from mesos.server.lobby.controller import ILobbyOwner, Lobby
from mesos.server.lobby.rules import HostRules, MakeRules, QuickRules
from mesos.server.mailbox import until
from mesos.server.match.controller import IMatchOwner, Match
from mesos.server.rate_limits import AddressLimits
from mesos.server.session import Session
from mesos.server.stored import DamagedMatch, StoredLobby, StoredMatch, unawaited
from mesos.server.tables.finished import FinishedTable
from mesos.server.tables.offers import Offers
from mesos.server.tables.table_list import TableList

log = Logger()

# No vowels, so no words; no digits, and nothing that looks like one.
_CODE_LETTERS = "CDFGHJKMNPQRTVWXZ"
_CODE_LENGTH = 5


@implementer(ILobbyOwner, IMatchOwner)
class Tables:
    """Every lobby is here. A match is only while someone hears it or it has a move to make."""

    def __init__(self, context: ServerContext) -> None:
        self._context = context
        self._limits = context.config.limits
        self._lobbies: dict[str, Lobby] = {}
        self._opened_from: dict[str, AddressLimits] = {}
        """By a lobby's code. Addresses are never stored, so a restart forgets this."""
        self._quick: dict[tuple[int, bool], list[Lobby]] = {}
        """By table size, and by whether they are for programs."""
        self._matches: dict[int, Match] = {}
        self._playing: dict[str, Match] = {}
        """By code. A match whose code was given out again while it was stored is left out."""
        self._unattended: dict[str, Table] = {}
        """The latest public patient matches to leave memory unfinished. They stay listed."""
        self._finished: dict[str, FinishedTable] = {}
        """By the key of each member."""
        self._rematches: dict[str, FinishedTable] = {}
        """By the code of the rematch's lobby."""
        self._bots_at: dict[Lobby | Match, int] = {}
        self._bots = 0
        self.list = TableList(context.clock, context.config)
        self.offers = Offers(context)
        self.moves = self.closings = 0
        self.stopped = False

    def start(self) -> None:
        """Bring back the stored lobbies, and make the moves that a stop has left due."""
        unawaited(self._context.store.lobbies().addCallback(self._restore_lobbies))
        unawaited(Deferred.fromCoroutine(self._resume_matches()))

    def stop(self) -> None:
        self.stopped = True
        for table in self._all_in_play():
            table.close()
        for finished in set(self._finished.values()):
            finished.close()

    def tidy(self) -> None:
        """Close what nobody has come back to. Call this every hour or so."""
        store, config = self._context.store, self._context.config
        closing = store.close_stale_matches(store.served() - config.keep_paused, set(self._matches))
        unawaited(closing.addCallback(_log_closed))
        for table in self._all_in_play():
            table.tidy()

    def status(self) -> dict[str, int]:
        return {"lobbies": len(self._lobbies), "matches": len(self._matches), "bots": self._bots}

    async def evict(self, key: str) -> None:
        """Take a player out of every lobby, and away from their finished table."""
        self.leave_finished(key)
        for lobby in [lobby for lobby in self._lobbies.values() if lobby.has_member(key)]:
            await until(lobby.evict(key))

    def forget_nickname(self, old: str, new: str) -> list[Session]:
        """The store has replaced a nickname. Gives those whose table had to leave memory for it."""
        key, unseated = nickname_key(old), list[Session]()
        self.leave_finished(key)
        for finished in set(self._finished.values()):
            finished.chat.replace_nickname(old, new)
        for match in list(self._matches.values()):
            match.audience.chat.replace_nickname(old, new)
            if match.has_player(key):
                unseated += match.audience.sessions
                match.close()
                unawaited(Deferred.fromCoroutine(self._resume_match(match.id)))
        for table in list(self._unattended.values()):
            if key in map(nickname_key, table.members):
                self._unlist(table.lobby)
        for lobby in list(self._lobbies.values()):
            lobby.chat.replace_nickname(old, new)
            if not lobby.has_member(key) and key not in lobby.state.removed:
                continue
            if lobby.state.settings.patience is None:
                unawaited(maybeDeferred(lobby.evict, key))
            else:
                unseated += lobby.sessions
                lobby.close()
                unawaited(
                    self._context.store.lobbies(lobby.code).addCallback(self._restore_lobbies)
                )
        return unseated

    def new_code(self) -> str:
        while True:
            code = "".join(self._context.random.choices(_CODE_LETTERS, k=_CODE_LENGTH))
            if code not in self._lobbies and not self.match_access(code):
                return code

    def require_bots(self, count: int) -> None:
        if count and self._bots + count > self._limits.bots:
            raise Reason.BOTS_BUSY.refusal()

    # Lobbies

    def lobby(self, code: str) -> Lobby | None:
        return self._lobbies.get(code)

    def new_lobby(
        self,
        founder: Session,
        settings: TableSettings,
        rules: MakeRules = HostRules,
        rematch_of: FinishedTable | None = None,
    ) -> Lobby:
        """An empty one, which its founder must join or close."""
        self.require_room(settings)
        address = founder.connection.limits.address
        if address and address.lobbies >= self._limits.connections_per_address:
            raise Reason.ADDRESS_HAS_TOO_MANY_TABLES.refusal()
        state = StoredLobby(
            code=self.new_code(),
            settings=settings,
            members=(),
            # A rematch is unlisted, so that no stranger takes a seat that is meant for the others.
            listed=rematch_of is None,
            rematch_of=rematch_of.id if rematch_of else None,
            for_programs=founder.program,
            chat=rematch_of.chat.lines if rematch_of else (),
            used=self._context.store.served(),
        )
        lobby = self._lobbies[state.code] = Lobby(self._context, self, state, rules)
        if address:
            address.lobbies += 1
            self._opened_from[state.code] = address
        if rematch_of:
            rematch_of.rematch, self._rematches[state.code] = lobby, rematch_of
        return lobby

    def quick_lobby(self, session: Session, players: int) -> Lobby:
        """One with room for this session, which is new and empty if need be."""
        kind = players, session.program
        lobbies = self._quick[kind] = [x for x in self._quick.get(kind, ()) if not x.closed]
        for lobby in lobbies:
            if lobby.has_room:
                return lobby
        settings = TableSettings(players=players, clock=self._context.config.quick_clock)
        lobbies.append(self.new_lobby(session, settings, QuickRules))
        return lobbies[-1]

    def require_room(self, settings: TableSettings) -> None:
        """Each pace has its own limit, so that stored lobbies can never crowd out the live ones."""
        if len(self._lobbies) >= self._limits.lobbies:
            paces = [lobby.state.settings.patience is None for lobby in self._lobbies.values()]
            if paces.count(settings.patience is None) >= self._limits.lobbies:
                raise Reason.NO_ROOM_FOR_TABLE.refusal()

    def lobby_changed(self, lobby: Lobby) -> None:
        self._count_bots(lobby, lobby.bots)
        self.offers.update(lobby)
        if lobby.public:
            self.list.put(lobby.listing())
        else:
            self.list.remove(lobby.code)
        if finished := self._rematches.get(lobby.code):
            finished.rematch_changed()

    def lobby_chatted(self, lobby: Lobby, line: Chat) -> None:
        if finished := self._rematches.get(lobby.code):
            finished.hear(line)

    def lobby_closed(self, lobby: Lobby) -> None:
        del self._lobbies[lobby.code]
        self.closings += 1
        if address := self._opened_from.pop(lobby.code, None):
            address.lobbies -= 1
        self._count_bots(lobby, 0)
        self.offers.update(lobby)
        self.list.remove(lobby.code)
        if finished := self._rematches.pop(lobby.code, None):
            finished.rematch_changed()

    def _restore_lobbies(self, states: tuple[StoredLobby, ...]) -> None:
        for state in () if self.stopped else states:
            self._lobbies[state.code] = Lobby(self._context, self, state, HostRules)
            self.lobby_changed(self._lobbies[state.code])

    # Matches

    def match(self, match_id: int) -> Match | None:
        """One that is in memory."""
        return self._matches.get(match_id)

    def match_access(self, code: str) -> Literal["public", "private"] | None:
        """Of the match with a code, if it is in memory or listed."""
        if match := self._playing.get(code):
            return "private" if match.settings.private else "public"
        return "public" if code in self._unattended else None

    async def load_match(
        self, match_id: int, only_if: Callable[[TableSettings], bool] = lambda _: True
    ) -> Match | DamagedMatch | None:
        """Any unfinished match. The caller must at once `wake` it, or use its mailbox."""
        if match_id in self._matches:
            return self._matches[match_id]
        stored = await self._context.store.load_match(match_id)
        if self.stopped:
            return None
        if match_id in self._matches:  # Someone else has loaded it meanwhile.
            return self._matches[match_id]
        if not isinstance(stored, StoredMatch):
            return stored
        if not only_if(stored.settings):
            return None
        try:
            return self._add_match(stored, just_dealt=False)
        except BadRecord as problem:
            return DamagedMatch(match_id, str(problem))

    def begin_match(self, match: StoredMatch, sessions: Sequence[Session]) -> None:
        if self.stopped:
            return
        self._add_match(match, just_dealt=True).begin(sessions)
        for session in sessions:
            self.leave_finished(session.key)

    async def close_match(self, match_id: int) -> bool:
        """End an unfinished match with no result. False if there is none."""
        match = await self.load_match(match_id)
        if isinstance(match, Match):
            await until(match.abandon())
            return True
        return match is not None and await self._context.store.close_match(match_id)

    def count_move(self) -> None:
        self.moves += 1

    def match_closed(self, match: Match) -> None:
        del self._matches[match.id]
        self.closings += 1
        self._count_bots(match, 0)
        if self._playing.get(match.code) is match:
            del self._playing[match.code]
            if can_be_watched_unattended(match.settings) and not match.over:
                self._unattended[match.code] = match.listing()
                if len(self._unattended) > self._limits.listed_tables:
                    self._unlist(next(iter(self._unattended)))
            else:
                self.list.remove(match.code)

    def _unlist(self, code: str) -> None:
        del self._unattended[code]
        self.list.remove(code)

    def _add_match(self, stored: StoredMatch, just_dealt: bool) -> Match:
        match = self._matches[stored.id] = Match(self._context, self, stored, just_dealt)
        self._count_bots(match, match.bots)
        if (listed := self._unattended.get(match.code)) and listed.match == match.id:
            del self._unattended[match.code]
        if match.code not in self._lobbies and not self.match_access(match.code):
            self._playing[match.code] = match
            if not match.settings.private:
                self.list.put(match.listing())
        return match

    async def _resume_matches(self) -> None:
        for match_id in await self._context.store.matches_to_resume():
            if self.stopped:
                return
            await self._resume_match(match_id)

    async def _resume_match(self, match_id: int) -> None:
        if isinstance(match := await self.load_match(match_id), Match):
            match.wake()

    # Finished matches

    def finished(self, key: str) -> FinishedTable | None:
        return self._finished.get(key)

    def leave_finished(self, key: str) -> None:
        if finished := self._finished.get(key):
            finished.leave(key)

    def match_ended(self, match: StoredMatch, keys: Sequence[str]) -> None:
        sessions = self._context.sessions
        elsewhere = {s.key for s in filter(None, map(sessions.get, keys)) if not s.in_pre_lobby}
        staying = [key for key in keys if key not in elsewhere and key not in self._finished]
        if staying:
            finished = FinishedTable(self._context, match, staying, self._finished.pop)
            self._finished |= dict.fromkeys(staying, finished)
            finished.announce()

    def _count_bots(self, table: Lobby | Match, bots: int) -> None:
        self._bots += bots - self._bots_at.pop(table, 0)
        if bots:
            self._bots_at[table] = bots

    def _all_in_play(self) -> Sequence[Lobby | Match]:
        return [*self._matches.values(), *self._lobbies.values()]


def can_be_watched_unattended(settings: TableSettings) -> bool:
    """A live match with nobody at it is paused, but a patient one goes on."""
    return settings.patience is not None and not settings.private


def _log_closed(count: int) -> None:
    if count:
        log.info("Closed {count} matches that nobody came back to", count=count)
