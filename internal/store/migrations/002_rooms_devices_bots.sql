-- Players

ALTER TABLE players ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;

-- IDs that are never used again: those of forgotten players, whose successor is
-- NULL, and those that were linked into another player. While pending, the
-- player's row stays, with an empty name, and what is theirs is being deleted
-- or moved.
CREATE TABLE former_players (
    id        INTEGER PRIMARY KEY,
    successor INTEGER,
    pending   INTEGER NOT NULL
) STRICT;
CREATE INDEX former_players_by_successor ON former_players (successor) WHERE successor IS NOT NULL;
CREATE INDEX former_players_pending ON former_players (id) WHERE pending;

-- Whose rows a query must leave out, because they are not all deleted yet.
CREATE VIEW forgotten AS SELECT id FROM former_players WHERE pending AND successor IS NULL;

ALTER TABLE bans ADD COLUMN reason TEXT NOT NULL DEFAULT '';

CREATE TABLE mutes (
    target     TEXT PRIMARY KEY,
    label      TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    reason     TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Games

ALTER TABLE games ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE saves ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
CREATE INDEX saves_by_age ON saves (updated_at);

-- A game under 60 ms an input is a bot's. An input is one varint of the log, so
-- the inputs are the bytes under 0x80. They are counted only where the log's
-- length leaves a doubt: under 20 ms a byte, a third of the bytes are inputs.
UPDATE games SET bot = 1
WHERE mode <> 'solo' AND millis < 60 * length(log) AND (millis < 20 * length(log) OR millis < 60 * (
    WITH RECURSIVE bytes(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM bytes WHERE i < length(games.log))
    SELECT count(*) FROM bytes WHERE substr(games.log, i, 1) < x'80'));

CREATE TRIGGER games_moved AFTER UPDATE OF player ON games BEGIN
    UPDATE players SET games = games - 1, wins = wins - old.success WHERE id = old.player;
    UPDATE players SET games = games + 1, wins = wins + new.success WHERE id = new.player;
END;

-- People's crossings of fair bridges, whose secrets are digits.
CREATE INDEX games_as_ghosts ON games (length(secret), millis, player)
WHERE success AND NOT bot AND secret < '2' AND length(log) > 0;

-- Games that an administrator removed, which a running round must not store again.
CREATE TABLE removed_games (
    id         TEXT PRIMARY KEY,
    removed_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TRIGGER games_stay_removed BEFORE INSERT ON games
WHEN EXISTS (SELECT 1 FROM removed_games WHERE id = new.id) BEGIN
    SELECT RAISE(IGNORE);
END;

-- Which game is a day's ranked run. One that format 1 no longer had counts as the first started.
ALTER TABLE daily_starts ADD COLUMN game TEXT NOT NULL DEFAULT '';
ALTER TABLE daily_starts ADD COLUMN started_at INTEGER NOT NULL DEFAULT 0;
UPDATE daily_starts SET game = ranked.id, started_at = ranked.started_at
FROM (SELECT player, day, id, started_at FROM games WHERE day > 0
      UNION ALL SELECT player, day, id, started_at FROM saves WHERE day > 0) ranked
WHERE (ranked.player, ranked.day) = (daily_starts.player, daily_starts.day);

-- Boards

DROP TRIGGER board_added;
DROP TRIGGER board_removed;
DROP INDEX board_in_order;
DROP TABLE board_bands;
ALTER TABLE board RENAME TO old_board;

-- Each player's best ranked crossing on each board. A period is a day, 0 for all
-- time, or -d for the seven days that end on day d. An audience is 0 for
-- everyone, 1 for people or 2 for bots. The rows of days for everyone are the
-- source of all the others.
CREATE TABLE board (
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    period      INTEGER NOT NULL,
    audience    INTEGER NOT NULL,
    game        TEXT NOT NULL,
    bot         INTEGER NOT NULL,
    slips       INTEGER NOT NULL,
    millis      INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    PRIMARY KEY (player, period, audience)
) STRICT, WITHOUT ROWID;

-- A player's best comes first, so the conflict leaves out the others.
INSERT INTO board
WITH crossings AS MATERIALIZED (
    SELECT *, coalesce((SELECT bot FROM games WHERE id = game), 0) AS bot FROM old_board WHERE day > 0
), placed AS (
    SELECT day AS period, * FROM crossings
    UNION ALL SELECT 0, * FROM crossings
    UNION ALL SELECT -(day + later.column1), crossings.* FROM crossings, (VALUES (0), (1), (2), (3), (4), (5), (6)) later
    WHERE day + later.column1 >= (SELECT max(day) FROM crossings) - 1
)
SELECT player, period, narrow.column1 * (1 + bot), game, bot, slips, millis, finished_at
FROM placed, (VALUES (0), (1)) narrow WHERE true ORDER BY player, slips, millis, finished_at
ON CONFLICT DO NOTHING;

DROP TABLE old_board;
CREATE INDEX board_in_order ON board (period, audience, slips, millis, finished_at);

-- The board's rows, counted in bands of 4,096 ms, so that a rank is a short sum
-- and not a walk past everyone who is ahead.
CREATE TABLE board_bands (
    period   INTEGER NOT NULL,
    audience INTEGER NOT NULL,
    slips    INTEGER NOT NULL,
    band     INTEGER NOT NULL,
    players  INTEGER NOT NULL,
    PRIMARY KEY (period, audience, slips, band)
) STRICT, WITHOUT ROWID;
INSERT INTO board_bands SELECT period, audience, slips, millis >> 12, count(*) FROM board GROUP BY 1, 2, 3, 4;

CREATE TRIGGER board_added AFTER INSERT ON board BEGIN
    INSERT INTO board_bands VALUES (new.period, new.audience, new.slips, new.millis >> 12, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER board_removed AFTER DELETE ON board BEGIN
    UPDATE board_bands SET players = players - 1
    WHERE (period, audience, slips, band) = (old.period, old.audience, old.slips, old.millis >> 12);
    DELETE FROM board_bands
    WHERE (period, audience, slips, band) = (old.period, old.audience, old.slips, old.millis >> 12) AND players = 0;
END;
CREATE TRIGGER board_bettered AFTER UPDATE OF slips, millis ON board BEGIN
    INSERT INTO board_bands VALUES (new.period, new.audience, new.slips, new.millis >> 12, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
    UPDATE board_bands SET players = players - 1
    WHERE (period, audience, slips, band) = (old.period, old.audience, old.slips, old.millis >> 12);
    DELETE FROM board_bands
    WHERE (period, audience, slips, band) = (old.period, old.audience, old.slips, old.millis >> 12) AND players = 0;
END;

-- Rooms

-- A room that is open, or whose results are kept. State is the JSON that package
-- room describes, and NULL once the room has closed. Rounds is the number of the
-- last round that has ended.
CREATE TABLE rooms (
    code      TEXT PRIMARY KEY,
    opener    INTEGER REFERENCES players ON DELETE SET NULL,
    mode      TEXT NOT NULL,
    length    INTEGER NOT NULL,
    rounds    INTEGER NOT NULL,
    opened_at INTEGER NOT NULL,
    state     BLOB
) STRICT;
CREATE INDEX rooms_by_opener ON rooms (opener, opened_at) WHERE opener IS NOT NULL;

-- Seat tells one person's rows in a room from another's.
ALTER TABLE room_results ADD COLUMN mode    TEXT NOT NULL DEFAULT '';
ALTER TABLE room_results ADD COLUMN outcome TEXT NOT NULL DEFAULT '';
ALTER TABLE room_results ADD COLUMN bot     INTEGER NOT NULL DEFAULT 0;
ALTER TABLE room_results ADD COLUMN seat    TEXT NOT NULL DEFAULT '';
ALTER TABLE room_results ADD COLUMN points  INTEGER NOT NULL DEFAULT 0;
CREATE INDEX room_results_by_game ON room_results (game);

-- A room of format 1 had one mode, which only its players' games tell. A guest
-- has no log, but a crossing takes at least one input for each column.
UPDATE room_results SET mode = known.mode, bot = known.bot, points = known.points,
    outcome = iif(success, 'crossed', 'stopped'), seat = name
FROM (
    SELECT r.code, r.round, r.game,
        coalesce(max(g.mode) OVER (PARTITION BY r.code), '') AS mode,
        coalesce(g.bot, r.success AND r.millis < 60 * r.length) AS bot,
        r.success * rank() OVER (PARTITION BY r.code, r.round ORDER BY r.rank DESC) AS points
    FROM room_results r LEFT JOIN games g ON g.id = r.game
) known
WHERE (known.code, known.round, known.game) = (room_results.code, room_results.round, room_results.game);

CREATE TRIGGER room_results_stay_removed BEFORE INSERT ON room_results
WHEN EXISTS (SELECT 1 FROM removed_games WHERE id = new.game) BEGIN
    SELECT RAISE(IGNORE);
END;

-- A closed room goes with its last result.
CREATE TRIGGER room_results_removed AFTER DELETE ON room_results BEGIN
    DELETE FROM rooms WHERE code = old.code AND state IS NULL
    AND NOT EXISTS (SELECT 1 FROM room_results WHERE code = old.code);
END;
