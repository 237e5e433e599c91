"""The tokens that prove who a player is, and the interface of a place to keep them."""

from attrs import field, frozen
from zope.interface import Interface, implementer


@frozen(kw_only=True)
class Identity:
    host: str
    server: str
    nickname: str
    token: str = field(repr=False)


class ITokenStore(Interface):
    def find(host: str, server: str, nickname: str) -> str | None:
        """The token to sign in with, if there is one."""

    def keep(identity: Identity) -> None:
        """Remember a token that the server has accepted or issued. Raises `Refusal`."""


@implementer(ITokenStore)
class MemoryTokens:
    """One player's one token, such as a browser's cookie holds. It is not looked up by nickname."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token

    def find(self, host: str, server: str, nickname: str) -> str | None:
        return self.token

    def keep(self, identity: Identity) -> None:
        self.token = identity.token
