"""What a player who hosts for friends is told about who can reach them."""

from mesos.hosting.reach import CLOUDFLARED_DOWNLOADS, Reach
from mesos.presentation.message import Listed, Message, msg


def hosting_notes(reach: Reach) -> tuple[Message, ...]:
    notes = [_who_can_join(reach)]
    match reach.tunnel:
        case "starting":
            notes.append(msg("Opening a way in from the internet…"))
        case "missing":
            text = msg(
                "To invite friends on other networks, first install cloudflared: {url}",
                url=CLOUDFLARED_DOWNLOADS,
            )
            notes.append(text)
        case "failed":
            notes.append(msg("No way in from the internet could be opened. You can try again."))
    return (*notes, msg("The server stops when you leave. Unfinished matches are kept."))


def _who_can_join(reach: Reach) -> Message:
    if reach.tunnel == "open":
        return msg("Anyone who has the link can join, from anywhere.")
    if reach.url:
        return msg("It works for friends on your network.")
    if reach.addresses:
        return msg("Friends join at {addresses}.", addresses=Listed(reach.addresses, "or"))
    return msg("This machine is on no network.")
