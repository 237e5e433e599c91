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


class Refusal(Exception):
    """A request that changed nothing. Both fields are safe to send to the peer."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
