"""The database's tables. docs/formats.md says what each holds, and how to change them."""

from sqlite3 import Connection

VERSION = 2

# A player's nickname stands in `accounts` and not in their matches, so that one row renames them.
# `last_table` and `chat.table_id` have no type: they hold a match's number or a lobby's code.
_TABLES = """
CREATE TABLE server (
    id TEXT NOT NULL,
    served REAL NOT NULL DEFAULT 0,
    needs_vacuum INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE invitations (key TEXT NOT NULL UNIQUE);

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT UNIQUE,
    nickname TEXT NOT NULL,
    skeleton TEXT,
    seen REAL,
    kept INTEGER NOT NULL DEFAULT 0,
    maybe_free INTEGER NOT NULL DEFAULT 1,
    banned INTEGER NOT NULL DEFAULT 0,
    last_table,
    notice_url TEXT,
    notice_language TEXT,
    rating INTEGER,
    mu REAL,
    sigma REAL,
    rated_matches INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX accounts_by_skeleton ON accounts (skeleton);
CREATE INDEX accounts_maybe_free ON accounts (id) WHERE maybe_free;
CREATE INDEX accounts_by_rating ON accounts (rating DESC, key) WHERE rating IS NOT NULL;

CREATE TABLE devices (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    token_hash BLOB NOT NULL,
    UNIQUE (account, token_hash)
);
CREATE INDEX devices_by_token ON devices (token_hash);
CREATE TABLE link_codes (
    account INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    code_hash BLOB NOT NULL UNIQUE,
    expires REAL NOT NULL
);

CREATE TABLE lobbies (
    code TEXT PRIMARY KEY,
    used REAL NOT NULL,
    date REAL NOT NULL,
    lobby TEXT NOT NULL
);
CREATE TABLE lobby_seats (
    account INTEGER NOT NULL REFERENCES accounts,
    lobby TEXT NOT NULL REFERENCES lobbies ON DELETE CASCADE,
    PRIMARY KEY (account, lobby)
) WITHOUT ROWID;
CREATE INDEX lobby_seats_by_lobby ON lobby_seats (lobby);
CREATE TABLE chat (
    id INTEGER PRIMARY KEY,
    table_id NOT NULL,
    line TEXT NOT NULL
);
CREATE INDEX chat_by_table ON chat (table_id);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL,
    practice INTEGER NOT NULL,
    private INTEGER NOT NULL,
    retry_of INTEGER,
    daily TEXT,
    ending TEXT,
    ended REAL,
    voided INTEGER NOT NULL DEFAULT 0,
    settings TEXT NOT NULL,
    record TEXT NOT NULL,
    game_over TEXT
);
CREATE TABLE seats (
    match INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    account INTEGER REFERENCES accounts,
    nickname TEXT,
    level TEXT,
    program INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL,
    state TEXT,
    PRIMARY KEY (match, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_account ON seats (account, status) WHERE account IS NOT NULL;
CREATE TABLE unfinished (
    match INTEGER PRIMARY KEY,
    live INTEGER NOT NULL,
    used REAL NOT NULL,
    resigned TEXT NOT NULL,
    waiting INTEGER,
    server_to_move INTEGER NOT NULL,
    turn INTEGER,
    served REAL NOT NULL,
    date REAL NOT NULL
);
CREATE INDEX unfinished_live ON unfinished (used) WHERE live;
CREATE INDEX unfinished_to_resume ON unfinished (match) WHERE server_to_move;
CREATE TABLE moves (
    match INTEGER NOT NULL,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    made_by TEXT,
    turn INTEGER,
    served REAL NOT NULL,
    date REAL NOT NULL,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;

CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    players INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    score INTEGER NOT NULL,
    place INTEGER NOT NULL,
    played_out INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    rated_place INTEGER,
    may_gain INTEGER NOT NULL
);
CREATE INDEX results_by_match ON results (match);
CREATE INDEX results_by_account ON results (account);
CREATE INDEX results_by_score ON results (ranked, players, practice, score DESC);
CREATE TABLE first_tries (
    daily TEXT NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    match INTEGER NOT NULL,
    PRIMARY KEY (account, daily)
) WITHOUT ROWID;
CREATE INDEX first_tries_by_day ON first_tries (daily)
"""


def create_tables(db: Connection) -> None:
    # Not `executescript`, which would commit the caller's transaction.
    for statement in _TABLES.split(";"):
        db.execute(statement)
    db.execute(f"PRAGMA user_version = {VERSION}")
