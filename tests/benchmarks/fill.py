"""Large databases, made quickly by copying a few real matches' rows."""

import shutil
import sqlite3
from contextlib import closing

from twisted.internet.task import Clock

from mesos.protocol.updates import Chat
from tests.storage.make_fixture import FIXTURES
from tests.storage.tables import NEW_YEAR, Keeper

DAY = 86400

_ACCOUNTS = """
CREATE TEMP TABLE n AS WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT {rows})
    SELECT i FROM c;
INSERT INTO accounts (id, key, nickname, skeleton, maybe_free)
    SELECT 100 + i, 'p' || i, 'P' || i, 'p' || i, 0 FROM n LIMIT {players};
"""
# Copies match 1. Match i seats the accounts that follow number i * 7, going round.
_MATCHES = """
INSERT INTO matches SELECT 1 + i, code, practice, private, retry_of, daily, ending, ended + i * 100,
    voided, settings, record, game_over FROM matches, n WHERE id = 1 AND i <= {copies};
INSERT INTO seats SELECT 1 + i, seat, 101 + (i * 7 + seat) % {players}, nickname, level, program,
    CASE status WHEN 'held' THEN status ELSE 'done' END, state
    FROM n CROSS JOIN seats WHERE match = 1 AND i <= {copies};
"""
_UNFINISHED = """
INSERT INTO unfinished SELECT 1 + i, live, used, resigned, waiting, server_to_move, turn, served,
    date FROM unfinished, n WHERE match = 1 AND i <= {copies};
INSERT INTO moves SELECT 1 + i, number, move, made_by, turn, served, date
    FROM n CROSS JOIN moves WHERE match = 1 AND i <= {copies};
INSERT INTO chat (table_id, line) SELECT 1 + i, line
    FROM n CROSS JOIN chat WHERE table_id = 1 AND i <= {copies};
"""
_RESULTS = """
INSERT INTO results SELECT NULL, match, account, 4, 0, 50 + abs(random()) % 150,
    1 + (match + seat) % 4, 1, 1, 1 + (match + seat) % 4, 1 FROM seats WHERE match > 1;
UPDATE accounts SET rating = 1000, mu = 25, sigma = 5, rated_matches = 1 WHERE id > 100;
"""
# Copies the fixture's match 1, which was played by two.
_SCHEMA_1 = """
CREATE TEMP TABLE n AS WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT {rows})
    SELECT i FROM c;
INSERT INTO accounts (key, nickname, claims) SELECT 'p' || i, 'P' || i, 1 FROM n LIMIT {players};
CREATE TEMP TABLE pairs AS SELECT 100 + i AS match, 1 + i * 7 % {players} AS a,
    1 + (i * 7 + 1) % {players} AS b FROM n WHERE i <= {copies};
INSERT INTO matches SELECT match, code, 'P' || a || char(10) || 'P' || b, practice, private, ending,
    ended, settings, replace(replace(seats, 'ada', 'p' || a), '"bo"', '"p' || b || '"'), record,
    game_over FROM matches, pairs WHERE id = 1;
INSERT INTO participants SELECT 'p' || a, match FROM pairs UNION SELECT 'p' || b, match FROM pairs;
INSERT INTO results SELECT key, match, match, 50 + abs(random()) % 150,
    1 + (key = 'p' || a) FROM participants JOIN pairs USING (match);
INSERT INTO scores SELECT 2, 0, score, 2 * match + place, key, '2027-01-01', match
    FROM results WHERE match > 100;
"""


def patient_matches(path, count):
    """Each has two players of its own, 20 moves and a line of chat."""
    keeper = _keeper(path)
    chat = (Chat(nickname="Ada", text="Good luck!"),)
    keeper.advance(keeper.seat("First", "Second", patience=2 * DAY, chat=chat), 20)
    keeper.close()
    _run(path, _ACCOUNTS + _MATCHES + _UNFINISHED, copies=count - 1, players=2 * count + 1)


def results(path, count, players):
    """Of rated matches for four, among the players P1, P2 and so on."""
    keeper = _keeper(path)
    keeper.play({"First": 4, "Second": 3, "Third": 2, "Fourth": 1})
    keeper.close()
    _run(path, _ACCOUNTS + _MATCHES + _RESULTS, copies=count // 4 - 1, players=players)


def results_in_schema_1(path, count, players):
    """Of rated matches for two."""
    shutil.copyfile(FIXTURES / "released-1.db", path)
    _run(path, _SCHEMA_1, copies=count // 2, players=players)


def _keeper(path):
    clock = Clock()
    clock.advance(NEW_YEAR - 30 * DAY)
    return Keeper(path, clock)


def _run(path, script, copies, players):
    script = script.format(copies=copies, players=players, rows=max(copies, players))
    with closing(sqlite3.connect(path)) as db:
        # Synced, as a server leaves it, or the first checkpoint would pay for the whole file.
        db.executescript(f"BEGIN; {script} COMMIT;")
