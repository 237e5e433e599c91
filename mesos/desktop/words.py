"""What a player who hosts for friends is told about who can reach them."""

from mesos.hosting.reach import CLOUDFLARED_DOWNLOADS, Reach, TunnelState
from mesos.presentation.message import Listed, Message, msg
from mesos.presentation.words.game.log import Entry


def hosting_notes(reach: Reach) -> tuple[Message, ...]:
    notes = (
        _who_can_join(reach),
        msg("The server stops when you leave. Unfinished matches are kept."),
    )
    tunnel = _tunnel_text(reach.tunnel)
    return (*notes, tunnel) if tunnel else notes


def tunnel_news(before: TunnelState, now: TunnelState) -> Entry | None:
    """What the host must hear at once, whatever screen they are on."""
    if now in (before, "starting"):
        return None
    if now == "open":
        return Entry("notice", msg("Friends can now join from anywhere. Send them the new link."))
    if before == "open":
        text = msg(
            "The way in from the internet has closed. Play on your network goes on. "
            "Invite again, and send the new link to friends elsewhere."
        )
        return Entry("error", text)
    trouble = _tunnel_text(now)
    return Entry("error", trouble) if trouble else None


def _tunnel_text(tunnel: TunnelState) -> Message | None:
    match tunnel:
        case "starting":
            return msg("Opening a way in from the internet…")
        case "missing":
            return msg(
                "To invite friends on other networks, first install cloudflared: {url}",
                url=CLOUDFLARED_DOWNLOADS,
            )
        case "failed":
            return msg("No way in from the internet could be opened. You can try again.")
    return None


def _who_can_join(reach: Reach) -> Message:
    if reach.tunnel == "open":
        return msg("Anyone who has the link can join, from anywhere.")
    if reach.url:
        return msg("It works for friends on your network.")
    if reach.addresses:
        return msg("Friends join at {addresses}.", addresses=Listed(reach.addresses, "or"))
    return msg("This machine is on no network.")
