"""Why a request is refused. The codes are stable; the sentences are for people."""

from enum import StrEnum


class Code(StrEnum):
    MALFORMED = "MALFORMED"
    TOO_LARGE = "TOO_LARGE"
    UNKNOWN_TYPE = "UNKNOWN_TYPE"
    WRONG_PHASE = "WRONG_PHASE"
    BAD_NICKNAME = "BAD_NICKNAME"
    NICKNAME_TAKEN = "NICKNAME_TAKEN"
    BAD_TEXT = "BAD_TEXT"
    NOT_FOUND = "NOT_FOUND"
    NOT_ALLOWED = "NOT_ALLOWED"
    LOBBY_FULL = "LOBBY_FULL"
    TOO_FEW_PLAYERS = "TOO_FEW_PLAYERS"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    STALE_VERSION = "STALE_VERSION"
    ILLEGAL_MOVE = "ILLEGAL_MOVE"
    PAUSED = "PAUSED"
    RATE_LIMITED = "RATE_LIMITED"
    SERVER_FULL = "SERVER_FULL"
    TIMED_OUT = "TIMED_OUT"
    STORAGE_FAILED = "STORAGE_FAILED"
    DAMAGED_MATCH = "DAMAGED_MATCH"
    INTERNAL = "INTERNAL"


Detail = str | int


class Refusal(Exception):
    """A request that changed nothing. All its fields are safe to send to the peer.

    `message` is in English. From `reason` and `details` a client can say it in another language.
    """

    def __init__(
        self, code: str, message: str, reason: str = "", details: dict[str, Detail] | None = None
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.reason = reason
        self.details = details or {}

    def __str__(self) -> str:
        return self.message
