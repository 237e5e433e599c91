"""The key in an invitation, which admits a new nickname to an invite-only server."""

from secrets import token_hex

from mesos.server.interfaces import IStore

_KEY_BYTES = 10


async def invitation_key(store: IStore, revoke: bool = False) -> str:
    """The newest key, or a new one if there is none or the earlier ones are to end."""
    keys = await store.invitations()
    if keys and not revoke:
        return keys[-1]
    key = token_hex(_KEY_BYTES)
    await store.add_invitation(key, revoke)
    return key
