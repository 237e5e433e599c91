"""What to send to friends, so that they can sit down at a table."""

from functools import lru_cache

from attrs import frozen

from mesos.presentation.message import Message

QrCode = tuple[tuple[bool, ...], ...]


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
