"""The receiving half of a connection at the server's end, for every transport."""

from collections import deque
from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IReactorTime

from mesos.protocol.spare_time import SpareTime
from mesos.transports.bounded import BoundedTransport

PIECE_BYTES = 512
"""More than a usual command, and little enough to be parsed in well under a millisecond."""

Parse = Callable[[bytes], object]


class PacedTransport(BoundedTransport):
    """Has the first piece of each read parsed at once, and any more in spare time.

    One read can hold thousands of messages. Nothing more is read until they have been parsed.
    """

    def __init__(self, clock: IReactorTime, spare_time: SpareTime, transport: Any) -> None:
        super().__init__(clock, transport)
        self._spare_time = spare_time
        self._unparsed: deque[tuple[Parse, bytes]] | None = None
        """None unless reading is paused."""

    def receive(self, data: bytes, parse: Parse) -> None:
        """Give data to a parser, after all that was received before, and until the close."""
        if self._unparsed is None and not self.disconnecting:
            parse(data[:PIECE_BYTES])
            if len(data) > PIECE_BYTES:
                self._keep(data[PIECE_BYTES:], parse)
        else:
            self._keep(data, parse)

    def loseConnection(self) -> None:
        self._read_on()  # To hear the peer's close.
        super().loseConnection()

    def _keep(self, data: bytes, parse: Parse) -> None:
        if self.disconnecting:
            return
        if self._unparsed is None:
            self._unparsed = deque()
            self._transport.pauseProducing()
            self._spare_time.add(self._parse_piece)
        self._unparsed.append((parse, data))

    def _parse_piece(self) -> None:
        if not self._unparsed or self.disconnecting:
            return
        parse, data = self._unparsed.popleft()
        if len(data) > PIECE_BYTES:
            self._unparsed.appendleft((parse, data[PIECE_BYTES:]))
        try:
            parse(data[:PIECE_BYTES])
        except Exception:
            self.abortConnection()  # As the reactor would.
            raise
        if self._unparsed:
            self._spare_time.add(self._parse_piece)
        else:
            self._read_on()

    def _read_on(self) -> None:
        if self._unparsed is not None and not self.disconnecting:
            self._unparsed = None
            self._transport.resumeProducing()
