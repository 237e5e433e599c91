"""Requests that change nothing, and are answered in every phase."""

from itertools import islice

from mesos.protocol import commands, updates
from mesos.protocol.reasons import Reason
from mesos.rules import Record
from mesos.server.context import ServerContext
from mesos.server.lobby.dealing import utc_day
from mesos.server.mailbox import Done
from mesos.server.session import Request, Session

Query = (
    commands.GetRecord
    | commands.GetRanking
    | commands.GetDaily
    | commands.GetRatings
    | commands.GetStandings
    | commands.GetMatches
    | commands.ListPlayers
)


def answer_query(context: ServerContext, session: Session, query: Query, request: Request) -> Done:
    store, answer = context.store, request.answer
    match query:
        case commands.GetRecord(match=match):
            return store.record(match, session.key).addCallback(_found, match).addCallback(answer)
        case commands.GetRanking(players=players, practice=practice, offset=offset, limit=limit):
            return store.ranking(players, practice, offset, limit).addCallback(answer)
        case commands.GetDaily(date=date, offset=offset, limit=limit):
            day = date or utc_day(context.date())
            ranking = store.daily_ranking(day, offset, limit)
            return ranking.addCallback(_daily, day).addCallback(answer)
        case commands.GetRatings(offset=offset, limit=limit):
            return store.ratings(offset, limit).addCallback(answer)
        case commands.GetStandings(since=since, until=until, offset=offset, limit=limit):
            return store.standings(since, until, offset, limit).addCallback(answer)
        case commands.GetMatches(offset=offset, limit=limit):
            return store.past_matches(session.key, offset, limit).addCallback(answer)
        case commands.ListPlayers(offset=offset, limit=limit):
            page = islice(context.sessions, offset, offset + limit)
            results = tuple(other.controller.describe(other) for other in page)
            answer(updates.PlayerList(results=results, offset=offset, total=len(context.sessions)))
            return None


def _found(record: Record | None, match: int) -> updates.Record:
    if record is None:
        raise Reason.NO_RECORD.refusal(match=match)
    return updates.Record(record=record)


def _daily(page: updates.Ranking, day: str) -> updates.Daily:
    return updates.Daily(date=day, results=page.results, offset=page.offset, total=page.total)
