"""What to send to friends, so that they can sit down at a table."""

import re
from functools import lru_cache

from attrs import frozen

from mesos.presentation.message import Message, msg
from mesos.presentation.state import State
from mesos.transports.dialing.address import invitation_url

QrCode = tuple[tuple[bool, ...], ...]

_LINK = re.compile(r"https?://[!-~]{1,300}")
_LOOPBACK = re.compile(r"https?://(localhost|127\.[\d.]+|\[::1\])(?![\w.-])")
_MAX_KEY = 100


@frozen
class Invitation:
    url: str | None
    """None if the server has no pages."""
    code: str | None
    """None for an invitation to the server itself."""
    lines: tuple[Message, ...]
    """How to use it."""

    @property
    def qr(self) -> QrCode:
        """The link's QR code as rows, true where dark, with no margin. Empty without a link."""
        return qr_code(self.url) if self.url else ()


@lru_cache(maxsize=64)
def qr_code(text: str) -> QrCode:
    import segno  # Only a host needs it.

    return tuple(tuple(map(bool, row)) for row in segno.make_qr(text, error="l").matrix)


def site_url(state: State) -> str | None:
    """Where the outside reaches the server's pages. A server's word must at least be a link."""
    told = state.model.invitation
    url = state.site or (told and told.url) or ""
    return url if _LINK.fullmatch(url) else None


def invitation(state: State, code: str | None) -> Invitation | None:
    site, told = site_url(state), state.model.invitation
    if state.solo or not (site or code):
        return None
    if site is None:
        advice = msg("Friends on this server can join with the code {code}.", code=code or "")
    elif _LOOPBACK.match(site):
        advice = msg("This link works only on the server's own machine.")
    else:
        advice = msg("Send friends this link, or let them scan it. It opens in any browser.")
    key = told.key[:_MAX_KEY] if told and told.key else None
    return Invitation(
        site and invitation_url(site, code, key), code, (advice, *state.hosting_notes)
    )
