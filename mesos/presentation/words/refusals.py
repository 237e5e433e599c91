"""Why something was refused, by the server, the rules, the link or the client."""

from collections.abc import Mapping
from functools import cache, lru_cache
from string import Formatter
from typing import assert_never

from mesos.client.faults import ClientError, Fault
from mesos.presentation.message import Argument, Message, Player, msg, verbatim
from mesos.presentation.problem import Problem
from mesos.presentation.words.game.illegal import illegal_text
from mesos.protocol.errors import Detail, Refusal
from mesos.protocol.link_faults import LinkFault
from mesos.protocol.reasons import Reason
from mesos.protocol.text import printable

MAX_FOREIGN_TEXT = 1000

_NAMES_NOT_COUNTS = ("match", "port", "status", "version", "limit")
"""Numbers that are shown without a separator of thousands."""


def explain(refusal: Refusal) -> Message:
    if isinstance(refusal, Problem):
        return refusal.text
    if isinstance(refusal, ClientError):
        fault, details = refusal.fault, _arguments(refusal.details)
        if isinstance(fault, LinkFault):
            return Message(fault.value, tuple(details.items()))
        return _fault_text(fault, details)
    known = illegal_text(refusal.reason, _safe(refusal.details)) or _reason_text(refusal)
    # A reason from a later version of the server is told in the server's own English.
    return known or verbatim(printable(refusal.message[:MAX_FOREIGN_TEXT]))


@lru_cache(256)
def because(reason: Reason, **details: Detail) -> Message:
    """What the server would refuse an action with. Screens ask this at each move."""
    return explain(reason.refusal(**details))


def _safe(details: Mapping[str, Detail]) -> dict[str, Detail]:
    return {
        name: printable(value[:MAX_FOREIGN_TEXT]) if isinstance(value, str) else value
        for name, value in details.items()
    }


def _arguments(details: Mapping[str, Detail]) -> dict[str, Argument]:
    arguments: dict[str, Argument] = {}
    for name, value in _safe(details).items():
        if name == "player":
            arguments[name] = Player(str(value))
        else:
            arguments[name] = str(value) if name in _NAMES_NOT_COUNTS else value
    return arguments


def _reason_text(refusal: Refusal) -> Message | None:
    reason = Reason.__members__.get(refusal.reason.upper())
    if reason is None:
        return None
    arguments = _arguments(refusal.details)
    complete = _placeholders(reason.template) <= arguments.keys()
    return Message(reason.template, tuple(arguments.items())) if complete else None


@cache
def _placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def _fault_text(fault: Fault, details: Mapping[str, Argument]) -> Message:
    match fault:
        case Fault.NOT_CONNECTED:
            return msg("Not connected to a server.")
        case Fault.REJOINING:
            return msg("Not connected to a server. Try again once the connection is back.")
        case Fault.CANCELLED:
            return msg("Connecting was cancelled.")
        case Fault.SERVER_SILENT:
            return msg("The server stopped answering.")
        case Fault.SERVER_SHUT_DOWN:
            return msg("The server has shut down.")
        case Fault.SERVER_GONE:
            return msg("The server has not come back.")
        case Fault.REPLACED:
            return msg("{player} has signed in somewhere else.", player=details["player"])
        case Fault.NICKNAME_CHANGED:
            return msg("The host has changed a nickname.")
        case Fault.NICKNAME_FREED:
            return msg(
                "The host has signed {player} out everywhere. Ask them for your new link.",
                player=details["player"],
            )
        case Fault.PLAYER_DELETED:
            return msg("The host has erased {player} from this server.", player=details["player"])
        case Fault.OTHER_PROTOCOL:
            return msg(
                "The server speaks protocol {theirs} and this client {ours}. "
                "Upgrade the older of the two.",
                theirs=details["theirs"],
                ours=details["ours"],
            )
        case Fault.NOT_MESOS:
            return msg("That is not a Mesos server on this transport. Check the port.")
        case Fault.NO_ANSWER:
            return msg("The server did not answer in time.")
        case Fault.BAD_ANSWER:
            return msg("The server's answer made no sense.")
        case Fault.BAD_RECORD:
            return msg("The server's record is bad: {cause}", cause=details["cause"])
        case Fault.TOKEN_NOT_KEPT:
            return msg(
                "Cannot keep your token in {path}: {cause}. "
                "If you quit, you cannot come back under this nickname.",
                path=details["path"],
                cause=details["cause"],
            )
        case Fault.NOT_STARTED:
            return msg("The match has not started yet.")
        case Fault.NOT_PLAYING:
            return msg("You are not playing a match.")
        case Fault.STILL_SENDING:
            return msg("Your last move is still on its way.")
        case Fault.NOTHING_STAGED:
            return msg("No pick is waiting to be confirmed.")
        case _:
            assert_never(fault)
