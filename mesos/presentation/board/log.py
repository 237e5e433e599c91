"""The log beside the board: the latest moves as far as they have been shown, and notices."""

from mesos.presentation.board.playback import Playback
from mesos.presentation.message import Message, msg
from mesos.presentation.views.board import Board
from mesos.presentation.words.game.log import Entry, narrate

_MOST_MOVES = 80


class BoardLog:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.heard = 0
        """The version that a notice would follow now."""
        self._notices: list[tuple[int, Message]] = []
        self._entries: list[Entry] = []
        self._moment: object = None

    def mark_missed(self, versions: range) -> None:
        """Introduce the moves that were made while the player was elsewhere."""
        self.heard = versions.start - 1
        self.add_notice(msg("Since your last move:"))

    def add_notice(self, text: Message) -> None:
        if (self.heard, text) not in self._notices:
            self._notices.append((self.heard, text))

    def entries(self, board: Board) -> list[Entry]:
        """The same list for as long as nothing changes."""
        moment = board.version, len(self._playback.waiting), len(self._notices)
        if moment == self._moment:
            return self._entries
        history = board.history
        self._moment, self._entries, told = moment, [], self._playback.told(history)
        for version in range(max(0, len(told) - _MOST_MOVES), len(told)):
            if len(told[version]) < len(history[version]):
                self._entries += narrate(told[version], board.position.nicknames)
            else:
                self._entries += board.narration.entries(version, version + 1)
                self._entries += [
                    Entry("notice", text) for n, text in self._notices if n == version
                ]
        return self._entries
