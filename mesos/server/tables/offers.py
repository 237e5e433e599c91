"""Offers of a patient rematch, which last as long as their lobbies do, and through restarts."""

from mesos.protocol.values import Seat
from mesos.server.context import ServerContext
from mesos.server.lobby import roster
from mesos.server.lobby.controller import Lobby

RECENT_MATCHES = 20


class Offers:
    """An offer is for those who have a result in the match that its lobby is a rematch of."""

    def __init__(self, context: ServerContext) -> None:
        self._store = context.store
        self._date = context.date
        self._by_match: dict[int, Lobby] = {}

    def update(self, lobby: Lobby) -> None:
        match = lobby.state.rematch_of
        if match is None:
            return
        if not lobby.closed and lobby.state.settings.patience is not None:
            self._by_match[match] = lobby
        elif self._by_match.get(match) is lobby:
            del self._by_match[match]

    async def open_to(self, key: str) -> list[Lobby]:
        """The lobbies in which a player is offered a seat, that of the latest match first."""
        if not self._by_match:
            return []
        played = await self._store.past_matches(key, 0, RECENT_MATCHES)
        lobbies = filter(None, (self._by_match.get(past.match) for past in played.results))
        return [
            lobby
            for lobby in lobbies
            if roster.free_seats(lobby.state)
            and not lobby.has_member(key)
            and key not in lobby.state.removed
            and not lobby.was_declined_by(key)
        ]

    async def as_seats(self, key: str) -> list[Seat]:
        return [
            Seat(
                match=None,
                lobby=lobby.code,
                members=lobby.listing().members,
                your_turn=False,
                since=self._date() - (self._store.served() - lobby.state.used),
                settings=lobby.state.settings,
                offered_by=lobby.host,
            )
            for lobby in await self.open_to(key)
        ]
