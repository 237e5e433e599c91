"""Why a client cannot do something, as reasons that the presentation layer puts into words."""

from enum import Enum, StrEnum, auto

from mesos.protocol.errors import Code, Detail, Refusal
from mesos.protocol.link_faults import DialError, LinkFault, UntrustedServer


class ClientErrorCode(StrEnum):
    """The codes of the refusals that arise in the client."""

    UNREACHABLE = "UNREACHABLE"
    UNTRUSTED = "UNTRUSTED"
    INCOMPATIBLE = "INCOMPATIBLE"
    DISCONNECTED = "DISCONNECTED"
    NO_ANSWER = "NO_ANSWER"
    BAD_ANSWER = "BAD_ANSWER"
    FILE = "FILE"


class Fault(Enum):
    # The link.
    NOT_CONNECTED = auto()
    REJOINING = auto()
    CANCELLED = auto()
    SERVER_SILENT = auto()
    SERVER_SHUT_DOWN = auto()
    SERVER_GONE = auto()
    NICKNAME_CHANGED = auto()
    REPLACED = auto()
    NICKNAME_FREED = auto()
    PLAYER_DELETED = auto()
    OTHER_PROTOCOL = auto()
    NOT_MESOS = auto()
    NO_ANSWER = auto()
    BAD_ANSWER = auto()
    BAD_RECORD = auto()
    TOKEN_NOT_KEPT = auto()

    # Moves.
    NOT_STARTED = auto()
    NOT_PLAYING = auto()
    STILL_SENDING = auto()
    NOTHING_STAGED = auto()


_CODES: dict[Fault, str] = {
    Fault.OTHER_PROTOCOL: ClientErrorCode.INCOMPATIBLE,
    Fault.NOT_MESOS: ClientErrorCode.BAD_ANSWER,
    Fault.NO_ANSWER: ClientErrorCode.NO_ANSWER,
    Fault.BAD_ANSWER: ClientErrorCode.BAD_ANSWER,
    Fault.BAD_RECORD: ClientErrorCode.BAD_ANSWER,
    Fault.TOKEN_NOT_KEPT: ClientErrorCode.FILE,
    Fault.NOT_STARTED: Code.WRONG_PHASE,
    Fault.NOT_PLAYING: Code.WRONG_PHASE,
    Fault.STILL_SENDING: Code.NOT_ALLOWED,
    Fault.NOTHING_STAGED: Code.NOT_ALLOWED,
}


class ClientError(Refusal):
    """A refusal that arose in the client or in its link, and did not come from the server."""

    def __init__(self, fault: Fault | LinkFault, code: str = "", /, **details: Detail) -> None:
        reason = fault.name.lower()
        if isinstance(fault, LinkFault):
            code, message = code or ClientErrorCode.DISCONNECTED, fault.format_map(details)
        else:
            code, message = _CODES.get(fault, ClientErrorCode.DISCONNECTED), reason
        super().__init__(code, message, reason, details)
        self.fault = fault

    @staticmethod
    def of(error: DialError) -> "ClientError":
        untrusted = isinstance(error, UntrustedServer)
        code = ClientErrorCode.UNTRUSTED if untrusted else ClientErrorCode.UNREACHABLE
        return ClientError(error.fault, code, **error.details)
