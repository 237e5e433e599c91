"""Games against bots on a private server, and the coaching that practice matches allow."""

from getpass import getuser
from typing import TYPE_CHECKING

from mesos.client.interfaces import IAdvisor
from mesos.desktop.interfaces import IHosting
from mesos.desktop.preferences import Transport
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.text import clean_nickname
from mesos.protocol.values import Level, TableSettings

if TYPE_CHECKING:
    from mesos.bots.coach import Hint, Mistake
    from mesos.client.client import Client


class Practice:
    def __init__(self, client: "Client", hosting: IHosting, advisor: IAdvisor) -> None:
        self._client = client
        self._model = client.model
        self._hosting = hosting
        self._advisor = advisor
        self.dealing = False
        """While `start` passes through the list of tables and a lobby, which need no showing."""

    def unfinished(self) -> str | None:
        """The nickname under which a game waits to be resumed, if one does."""
        return self._hosting.unfinished_practice()

    def default_nickname(self) -> str:
        try:
            return clean_nickname(self._client.preferences.current.nickname or getuser().title())
        except (Refusal, OSError, KeyError):
            return "Player"

    async def start(
        self, nickname: str, players: int, level: Level, transport: Transport = "tcp"
    ) -> None:
        """Deal a new game, in place of any unfinished one."""
        client = self._client
        self.dealing = True
        try:
            await self._open(clean_nickname(nickname), transport, resume=False)
            await client.create(TableSettings(players=players, private=True, hints=True))
            await client.fill_with_bots(level)
            await client.start()
        finally:
            self.dealing = False
        client.preferences.change(practice_players=players, practice_level=level)

    async def resume(self, transport: Transport = "tcp") -> None:
        if nickname := self.unfinished():
            await self._open(nickname, transport, resume=True)
        if not nickname or self._model.place != "playing":
            self._hosting.mark_practice(None)
            raise Refusal(Code.NOT_FOUND, "There is no unfinished game to resume.")

    def mark(self) -> None:
        """Keep up the note that lets a later run offer this game again."""
        model = self._model
        if model.place == "playing" and model.match:
            self._hosting.mark_practice((model.nickname, model.match.id))
        elif model.place == "tables":
            self._hosting.mark_practice(None)

    @property
    def can_review(self) -> bool:
        match = self._model.match
        return bool(match and match.practice and match.result and match.seat is not None)

    async def hint(self) -> "Hint":
        """For the next choice, after any staged picks. Its `reason` names its `move`."""
        match = self._client.turn.at_turn()
        if not match.practice:
            raise Refusal(Code.NOT_ALLOWED, "Hints are for practice: matches with bots or hints.")
        if not match.legal:
            raise Refusal(Code.NOT_ALLOWED, "Your plan is complete. Undo a pick to get a hint.")
        position = match.planned
        hint = await self._advisor.hint(position)
        if match.planned != position:
            raise Refusal(Code.STALE_VERSION, "The game has moved on since you asked for a hint.")
        return hint

    async def review(self) -> list["Mistake"]:
        """The player's costliest choices in the match just ended. It takes a few seconds.

        `words.scores.review_lines` tells of them.
        """
        match = self._model.match
        if match is None or match.seat is None or not self.can_review:
            raise Refusal(Code.NOT_ALLOWED, "A review comes after a practice match of yours.")
        return await self._advisor.review(await self._client.record(match.id), match.seat)

    async def _open(self, nickname: str, transport: Transport, resume: bool) -> None:
        await self._client.disconnect()
        server = await self._hosting.practice(transport, nickname, resume)
        await self._client.sign_in(server.dialer, nickname, server.tokens)
