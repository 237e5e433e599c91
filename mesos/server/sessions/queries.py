"""Requests that change nothing, and are answered in every phase."""

from itertools import islice

from mesos.protocol import updates
from mesos.protocol.commands import GetMatches, GetRanking, GetRatings, GetRecord, ListPlayers
from mesos.protocol.errors import Code, Refusal
from mesos.rules import Record
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done
from mesos.server.sessions.session import Request, Session

Query = GetRecord | GetRanking | GetRatings | GetMatches | ListPlayers


def answer_query(context: ServerContext, session: Session, query: Query, request: Request) -> Done:
    store, answer = context.store, request.answer
    match query:
        case GetRecord(match=match):
            return store.record(match, session.key).addCallback(_found, match).addCallback(answer)
        case GetRanking(players=players, practice=practice, offset=offset, limit=limit):
            return store.ranking(players, practice, offset, limit).addCallback(answer)
        case GetRatings(offset=offset, limit=limit):
            return store.ratings(offset, limit).addCallback(answer)
        case GetMatches(offset=offset, limit=limit):
            return store.past_matches(session.key, offset, limit).addCallback(answer)
        case ListPlayers(offset=offset, limit=limit):
            page = islice(context.sessions, offset, offset + limit)
            results = tuple(other.controller.describe(other) for other in page)
            answer(updates.PlayerList(results=results, offset=offset, total=len(context.sessions)))
            return None


def _found(record: Record | None, match: int) -> updates.Record:
    if record is None:
        raise Refusal(Code.NOT_FOUND, f"There is no finished match {match} that you may see.")
    return updates.Record(record=record)
