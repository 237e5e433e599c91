"""Taking a player to one of their seats: on signing in, when they ask, or for a retry."""

from collections.abc import Callable

from attrs import evolve
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from mesos.protocol import updates
from mesos.protocol.commands import Retry
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.reasons import Reason
from mesos.protocol.values import Seat
from mesos.server.context import ServerContext
from mesos.server.mailbox import until
from mesos.server.match.controller import Match
from mesos.server.practice import is_person
from mesos.server.session import Request, Session
from mesos.server.stored import DamagedMatch, HeldSeat, StoredMatch, TableId, unawaited
from mesos.server.tables.registry import Tables
from mesos.server.tables.retry import retry_from, uploaded

log = Logger()


class Seats:
    def __init__(self, context: ServerContext, tables: Tables) -> None:
        self._context = context
        self._store = context.store
        self._tables = tables

    @property
    def stopped(self) -> bool:
        return self._tables.stopped

    async def restore(
        self, session: Session, last_table: TableId | None, greet: Callable[[TableId | None], None]
    ) -> None:
        """Put a new session back where its player last was. `greet` is called first, once."""
        for table in *self._context.sessions.holders(session.key), last_table:
            lobby = self._tables.lobby(table) if isinstance(table, str) else None
            if lobby and lobby.keeps_seat_for(session):
                greet(lobby.code)
                lobby.welcome(session)
                return
        problem = None
        if isinstance(last_table, int):
            try:
                await self._arrive(session, last_table, lambda: greet(last_table))
                return
            except Refusal as refusal:
                problem = refusal
        greet(None)
        if problem and problem.code != Code.NOT_FOUND:  # That one has ended meanwhile.
            session.send(updates.Error.of(problem))
        if not session.ended:
            session.controller.resume(session)

    async def list_seats(self, session: Session, request: Request) -> None:
        held = map(_as_seat, await self._store.seats(session.key))
        offered = await self._tables.offers.as_seats(session.key)
        request.answer(updates.Seats(results=(*held, *offered), now=self._context.date()))

    async def open_match(self, session: Session, match_id: int) -> None:
        session.controller.require_free_to_go()
        if self._tables.match(match_id) is None:
            # Checked first, so that nobody can make the server load the matches of others.
            seats = await self._store.seats(session.key)
            if match_id not in (seat.match for seat in seats):
                raise Reason.NO_SUCH_SEAT.refusal(match=match_id)
        await self._arrive(
            session, match_id, lambda: unawaited(self._store.set_last_table(session.key, match_id))
        )

    async def retry(self, session: Session, command: Retry) -> None:
        session.controller.require_free_to_go()
        seats = await self._store.seats(session.key)
        made: list[StoredMatch] = []

        async def store_retry(source: StoredMatch, replaces: int | None) -> None:
            if replaces is not None and _has_other_people(source, session.key):
                raise Reason.RETRY_NOT_ALONE.refusal()
            match = evolve(
                retry_from(source, session, command.moves),
                code=self._tables.new_code(),
                turn_began=self._store.served(),
                turn_date=self._context.date(),
            )
            if replaces is None:
                self._tables.require_bots(len(match.seats) - 1)
            if session.ended:
                raise Reason.NOT_SIGNED_IN.refusal()
            made.append(evolve(match, id=await self._store.create_match(match, None, replaces)))

        if command.match is not None and command.match in (seat.match for seat in seats):
            source = await self._load(command.match)
            await until(
                source.replace(
                    session.key, lambda old: Deferred.fromCoroutine(store_retry(old, old.id))
                )
            )
        else:
            limit = self._context.config.limits.seats
            finished = await self._finished_source(session, command)
            if len(seats) >= limit:
                raise Reason.TOO_MANY_SEATS.refusal(limit=limit)
            await store_retry(finished, None)
        session.looking = True
        self._tables.begin_match(made[0], [] if session.ended else [session])

    async def _finished_source(self, session: Session, command: Retry) -> StoredMatch:
        if command.record is not None:
            return uploaded(command.record, command.seat, session)
        assert command.match is not None
        finished = await self._store.finished_match(command.match, session.key)
        if finished is None:
            raise Reason.NO_RECORD.refusal(match=command.match)
        return finished

    async def _arrive(self, session: Session, match_id: int, admitted: Callable[[], None]) -> None:
        match = await self._load(match_id)
        await until(match.arrive(session, admitted))
        self._tables.leave_finished(session.key)

    async def _load(self, match_id: int) -> Match:
        match = await self._tables.load_match(match_id)
        if isinstance(match, DamagedMatch):
            log.error("Match {id} is damaged: {problem}", id=match.id, problem=match.problem)
            raise Reason.DAMAGED_MATCH.refusal(match=match_id)
        if match is None:
            raise Reason.NO_SUCH_SEAT.refusal(match=match_id)
        return match


def _as_seat(held: HeldSeat) -> Seat:
    return Seat(
        match=held.match,
        lobby=held.code,
        members=held.members,
        your_turn=held.your_turn,
        since=held.since,
        turn=None if held.turn is None else held.members[held.turn],
        settings=held.settings,
    )


def _has_other_people(match: StoredMatch, key: str) -> bool:
    return any(is_person(seat) and seat.key != key for seat in match.seats)
