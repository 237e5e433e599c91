"""The server's timers and limits. Times are in seconds."""

from attrs import frozen

from mesos.protocol.heartbeat import DEFAULT_INTERVAL
from mesos.protocol.rates import Rate
from mesos.protocol.values import DAY as DAY


@frozen(kw_only=True)
class Limits:
    """All are well above real play. Loopback is exempt from those that go by address."""

    sign_in_time: float = 60
    connections: int = 20_000
    connections_per_address: int = 256
    """Also how many of the lobbies that one address has opened may wait at once."""
    lobbies: int = 5_000
    """Of each pace."""
    seats: int = 50
    """Of one account, in unfinished matches and patient lobbies."""
    bots: int = 1_000
    """The server's own, at all the tables that are in use."""
    spectators: int = 1_000
    """Of one match."""
    listed_tables: int = 100
    """Of each kind, waiting and playing."""
    backlog_bytes: int = 256 * 1024
    """Sent by one client while an earlier request of theirs is still being answered."""
    prompt: Rate = Rate(burst=10, every=0.1)
    """Of one connection's messages other than legal moves. Past this they wait for spare time."""
    chat: Rate = Rate(burst=10, every=1)
    heartbeats: Rate = Rate(burst=1000, every=0.01)
    """PING and PONG from one connection, which is closed past this."""
    costly: Rate = Rate(burst=200, every=0.05)
    """Of one connection, of the requests for a whole match or a long list, and of LOOKING."""
    requests: Rate = Rate(burst=1000, every=0.02)
    """By address, of everything but moves and heartbeats."""
    new_tables: Rate = Rate(burst=100, every=10)
    """By address, of requests that may open a lobby, since each match takes room on disk."""
    refusals: Rate = Rate(burst=500, every=0.2)
    """Of one connection, which is closed past this."""
    failed_sign_ins: Rate = Rate(burst=20, every=6)
    """By address. The right token is accepted even past this."""
    wrong_codes: Rate = Rate(burst=20, every=6)
    """By address. Past this, only listed tables and a player's own can be joined."""
    floods: Rate = Rate(burst=10, every=6)
    """By address, of connections closed as RATE_LIMITED. Past this, new ones are turned away."""
    log_lines: Rate = Rate(burst=50, every=10)
    """About closed connections and requests that the disk refused, for the whole server."""


@frozen(kw_only=True)
class Config:
    heartbeat: float = DEFAULT_INTERVAL
    grace: float = 20
    last_player: float = 120
    keep_paused: float = 30 * DAY
    keep_lobby: float = 14 * DAY
    """For how long a patient lobby is kept with nobody in it."""
    keep_finished: float = 30 * 60
    """For how long a finished match's table stays together."""
    abandon_unseen: float = 7 * DAY
    """For how long the others must have stayed away until one player may abandon a match."""
    reminder: float = 60
    """Until a player for whom a patient table waits is sent a notification."""
    link_code: float = 10 * 60
    recovery_code: float = 7 * DAY
    """For how long a player's code for another device is good, and one that the host gives."""
    invite_only: bool = False
    quick_clock: int = 60
    """The turn clock of a quick match, and the one that is put on an idle player."""
    quick_wait: float = 30
    """Until a quick match offers bots."""
    idle: float = 5 * 60
    """Until a clock may be put on a player at a table that has none."""
    warning: float = 15
    """How long before a clock runs out its player is warned, but never before half-time."""
    retry: float = 2
    """Until the server tries again to store a change of its own that failed."""
    list_interval: float = 0.25
    """The least time between two LOBBY_CHANGES, or two WATCHERS."""
    limits: Limits = Limits()
