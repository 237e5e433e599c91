"""The numbered migrations. A released one never changes: add the next, and a fixture for it."""

from sqlite_utils import Database, Migrations

MIGRATIONS = Migrations("mesos")


@MIGRATIONS(name="001_create")
def _create(db: Database) -> None:
    db.executescript("""
        CREATE TABLE server (id TEXT NOT NULL);
        INSERT INTO server VALUES (lower(hex(randomblob(16))));

        CREATE TABLE accounts (
            key TEXT PRIMARY KEY,
            nickname TEXT NOT NULL,
            token_hash BLOB,
            claims INTEGER NOT NULL DEFAULT 0,
            match INTEGER,
            missed INTEGER
        ) WITHOUT ROWID;
        CREATE INDEX accounts_unowned ON accounts (key) WHERE claims = 0;

        CREATE TABLE matches (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            code TEXT NOT NULL,
            players TEXT NOT NULL,
            practice INTEGER NOT NULL,
            private INTEGER NOT NULL,
            ending TEXT,
            ended REAL,
            settings TEXT NOT NULL,
            seats TEXT NOT NULL,
            record TEXT NOT NULL,
            game_over TEXT
        );
        CREATE TABLE participants (
            key TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
            match INTEGER NOT NULL,
            PRIMARY KEY (key, match)
        ) WITHOUT ROWID;
        CREATE INDEX participants_by_match ON participants (match);

        CREATE TABLE unfinished (
            match INTEGER PRIMARY KEY,
            used REAL NOT NULL,
            waiting INTEGER,
            resigned TEXT NOT NULL
        );
        CREATE TABLE journal (
            id INTEGER PRIMARY KEY,
            match INTEGER NOT NULL,
            number INTEGER NOT NULL,
            move TEXT NOT NULL,
            made REAL NOT NULL
        );
        CREATE TABLE moves (
            match INTEGER NOT NULL,
            number INTEGER NOT NULL,
            move TEXT NOT NULL,
            PRIMARY KEY (match, number)
        ) WITHOUT ROWID;

        CREATE TABLE results (
            key TEXT NOT NULL,
            nth INTEGER NOT NULL,
            match INTEGER NOT NULL,
            score INTEGER NOT NULL,
            place INTEGER NOT NULL,
            PRIMARY KEY (key, nth)
        ) WITHOUT ROWID;

        CREATE TABLE scores (
            players INTEGER NOT NULL,
            practice INTEGER NOT NULL,
            score INTEGER NOT NULL,
            nth INTEGER NOT NULL,
            nickname TEXT NOT NULL,
            date TEXT NOT NULL,
            match INTEGER NOT NULL,
            PRIMARY KEY (players, practice, score DESC, nth)
        ) WITHOUT ROWID;
        CREATE TABLE score_counts (
            players INTEGER NOT NULL,
            practice INTEGER NOT NULL,
            score INTEGER NOT NULL,
            count INTEGER NOT NULL,
            PRIMARY KEY (players, practice, score DESC)
        ) WITHOUT ROWID;
        CREATE TRIGGER count_score AFTER INSERT ON scores BEGIN
            INSERT INTO score_counts VALUES (new.players, new.practice, new.score, 1)
            ON CONFLICT DO UPDATE SET count = count + 1;
        END;

        CREATE TABLE ratings (
            key TEXT PRIMARY KEY,
            rating INTEGER NOT NULL,
            mu REAL NOT NULL,
            sigma REAL NOT NULL,
            matches INTEGER NOT NULL
        ) WITHOUT ROWID;
        CREATE INDEX ratings_in_order ON ratings (rating DESC, key);
        CREATE TABLE rating_counts (rating INTEGER PRIMARY KEY, count INTEGER NOT NULL);
        CREATE TRIGGER count_rating AFTER INSERT ON ratings BEGIN
            INSERT INTO rating_counts VALUES (new.rating, 1)
            ON CONFLICT DO UPDATE SET count = count + 1;
        END;
        CREATE TRIGGER recount_rating AFTER UPDATE OF rating ON ratings BEGIN
            UPDATE rating_counts SET count = count - 1 WHERE rating = old.rating;
            INSERT INTO rating_counts VALUES (new.rating, 1)
            ON CONFLICT DO UPDATE SET count = count + 1;
        END;

        PRAGMA user_version = 1;
    """)
