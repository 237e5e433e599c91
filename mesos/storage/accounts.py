"""Nicknames and their tokens. `claims` counts an account's unfinished matches and results."""

from sqlite3 import Connection

from mesos.server.stored import Account
from mesos.storage import matches


def find(db: Connection, key: str) -> Account | None:
    row = db.execute(
        "SELECT nickname, token_hash, claims, match, missed FROM accounts WHERE key = ?", [key]
    ).fetchone()
    if row is None:
        return None
    nickname, token_hash, claims, match, missed = row
    return Account(
        nickname=nickname,
        token_hash=token_hash,
        token_hashes=frozenset([token_hash] if token_hash else []),
        last_table=match,
        missed_results=(),
        owned=claims > 0,
        match=None if match is None else matches.load(db, match),
        missed=None if missed is None else matches.game_over(db, missed),
    )


def save_token(db: Connection, key: str, nickname: str, token_hash: bytes) -> None:
    release(db, key)  # A free nickname brings no past with it, such as a private table's record.
    db.execute(
        """INSERT INTO accounts (key, nickname, token_hash) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET nickname = excluded.nickname, token_hash = excluded.token_hash""",
        (key, nickname, token_hash),
    )


def release(db: Connection, key: str) -> None:
    db.execute("DELETE FROM accounts WHERE key = ? AND claims = 0", [key])


def release_all(db: Connection) -> None:
    db.execute("DELETE FROM accounts WHERE claims = 0")


def free(db: Connection, key: str) -> bool:
    return db.execute("UPDATE accounts SET token_hash = NULL WHERE key = ?", [key]).rowcount > 0


def confirm_result(db: Connection, key: str) -> None:
    db.execute("UPDATE accounts SET missed = NULL WHERE key = ?", [key])
