"""Why a saved match cannot be read, written or replayed."""

from errno import EACCES, EEXIST, EISDIR, ENOENT, ENOSPC

from mesos.presentation.message import Argument, Message, msg
from mesos.presentation.words.game.illegal import illegal_text
from mesos.protocol.text import printable
from mesos.rules import BadRecord
from mesos.rules.illegal import IllegalMove

_FILE_ERRORS: dict[int | None, Message] = {
    ENOENT: msg("No such file or directory"),
    EACCES: msg("Permission denied"),
    EISDIR: msg("That is a folder, not a file"),
    EEXIST: msg("That file exists already"),
    ENOSPC: msg("The disk is full"),
}


def fault_text(fault: OSError | BadRecord) -> Argument:
    """The cause, to follow a file's name. A rare error of the system is in its own words."""
    if isinstance(fault, OSError):
        return _FILE_ERRORS.get(fault.errno, fault.strerror or "")
    details = ((name, _detail(value)) for name, value in fault.details.items())
    return Message(fault.flaw.value, tuple(details))


def _detail(value: str | int | IllegalMove) -> Argument:
    if isinstance(value, IllegalMove):
        return illegal_text(value.reason, value.details) or str(value)
    return printable(str(value))
