"""The ways in: each device's token, link codes for more devices, and invitations."""

from sqlite3 import Connection

from mesos.server.stored import MAX_DEVICES

_ACCOUNT = "(SELECT id FROM accounts WHERE key = :key)"


def token_hashes(db: Connection, account: int) -> frozenset[bytes]:
    rows = db.execute("SELECT token_hash FROM devices WHERE account = ?", [account])
    return frozenset(token_hash for [token_hash] in rows)


def find_token(db: Connection, token_hash: bytes) -> str | None:
    row = db.execute(
        "SELECT nickname FROM devices JOIN accounts ON accounts.id = account WHERE token_hash = ?",
        [token_hash],
    ).fetchone()
    return None if row is None else str(row[0])


def add(db: Connection, key: str, token_hash: bytes) -> None:
    values = {"key": key, "hash": token_hash, "most": MAX_DEVICES}
    db.execute(f"REPLACE INTO devices (account, token_hash) VALUES ({_ACCOUNT}, :hash)", values)
    db.execute(
        f"""DELETE FROM devices WHERE id IN (SELECT id FROM devices WHERE account = {_ACCOUNT}
            ORDER BY id DESC LIMIT -1 OFFSET :most)""",
        values,
    )


def end_all(db: Connection, key: str, but: bytes | None = None) -> bool:
    """End an account's tokens and its link code. False if there is no such account."""
    values = {"key": key, "but": but}
    db.execute(f"DELETE FROM devices WHERE account = {_ACCOUNT} AND token_hash IS NOT :but", values)
    db.execute(f"DELETE FROM link_codes WHERE account = {_ACCOUNT}", values)
    return db.execute(f"SELECT {_ACCOUNT}", values).fetchone()[0] is not None


def save_link_code(db: Connection, key: str, code_hash: bytes, expires: float) -> None:
    """A code ends by the date, not by served time, so that it does not outlast a stopped server."""
    values = {"key": key, "hash": code_hash, "expires": expires}
    db.execute(
        "REPLACE INTO link_codes SELECT id, :hash, :expires FROM accounts WHERE key = :key", values
    )
    db.execute("UPDATE accounts SET kept = 1 WHERE key = :key", values)


def find_link_code(db: Connection, code_hash: bytes, date: float) -> str | None:
    row = db.execute(
        """SELECT nickname FROM link_codes JOIN accounts ON id = account
        WHERE code_hash = ? AND expires > ?""",
        (code_hash, date),
    ).fetchone()
    return None if row is None else str(row[0])


def use_link_code(
    db: Connection, key: str, code_hash: bytes, token_hash: bytes, date: float
) -> bool:
    used = db.execute(
        f"""DELETE FROM link_codes
        WHERE account = {_ACCOUNT} AND code_hash = :hash AND expires > :date""",
        {"key": key, "hash": code_hash, "date": date},
    ).rowcount
    if used:
        add(db, key, token_hash)
    return used > 0


def invitations(db: Connection) -> tuple[str, ...]:
    return tuple(key for [key] in db.execute("SELECT key FROM invitations ORDER BY rowid"))


def add_invitation(db: Connection, invitation: str, revoke: bool) -> None:
    if revoke:
        db.execute("DELETE FROM invitations")
    db.execute("INSERT OR IGNORE INTO invitations VALUES (?)", [invitation])
