-- Times are Unix milliseconds, and days are counted from 1970-01-01.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE players (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    lang     TEXT NOT NULL DEFAULT '',
    plain    INTEGER NOT NULL DEFAULT 0,
    games    INTEGER NOT NULL DEFAULT 0,
    wins     INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE player_keys (
    fingerprint TEXT PRIMARY KEY,
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX player_keys_by_player ON player_keys (player);

-- Finished games. Secret and log are described in package run.
CREATE TABLE games (
    seq        INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    mode       TEXT NOT NULL,
    day        INTEGER NOT NULL,
    secret     TEXT NOT NULL,
    log        BLOB NOT NULL,
    success    INTEGER NOT NULL,
    attempts   INTEGER NOT NULL,
    slips      INTEGER NOT NULL,
    millis     INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_player ON games (player, updated_at);

CREATE TRIGGER games_added AFTER INSERT ON games BEGIN
    UPDATE players SET games = games + 1, wins = wins + new.success WHERE id = new.player;
END;
CREATE TRIGGER games_removed AFTER DELETE ON games BEGIN
    UPDATE players SET games = games - 1, wins = wins - old.success WHERE id = old.player;
END;

-- Unfinished games, apart from the others so that no replay can reach them.
CREATE TABLE saves (
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    id         TEXT NOT NULL,
    mode       TEXT NOT NULL,
    day        INTEGER NOT NULL,
    secret     TEXT NOT NULL,
    log        BLOB NOT NULL,
    attempts   INTEGER NOT NULL,
    slips      INTEGER NOT NULL,
    millis     INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    PRIMARY KEY (player, id)
) STRICT, WITHOUT ROWID;

-- Who has used a day's ranked run, whatever became of it.
CREATE TABLE daily_starts (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day    INTEGER NOT NULL,
    PRIMARY KEY (player, day)
) STRICT, WITHOUT ROWID;

-- Ranked crossings. Day 0 holds each player's best.
CREATE TABLE board (
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day         INTEGER NOT NULL,
    game        TEXT NOT NULL,
    slips       INTEGER NOT NULL,
    millis      INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    PRIMARY KEY (player, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX board_in_order ON board (day, slips, millis, finished_at);

-- The board's rows, counted in bands of 4,096 ms, so that a rank is a short sum
-- and not a walk past everyone who is ahead.
CREATE TABLE board_bands (
    day     INTEGER NOT NULL,
    slips   INTEGER NOT NULL,
    band    INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (day, slips, band)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER board_added AFTER INSERT ON board BEGIN
    INSERT INTO board_bands VALUES (new.day, new.slips, new.millis >> 12, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER board_removed AFTER DELETE ON board BEGIN
    UPDATE board_bands SET players = players - 1 WHERE (day, slips, band) = (old.day, old.slips, old.millis >> 12);
    DELETE FROM board_bands WHERE (day, slips, band) = (old.day, old.slips, old.millis >> 12) AND players = 0;
END;

-- Player is NULL for a guest.
CREATE TABLE room_results (
    code        TEXT NOT NULL,
    round       INTEGER NOT NULL,
    game        TEXT NOT NULL,
    player      INTEGER REFERENCES players ON DELETE CASCADE,
    rank        INTEGER NOT NULL,
    name        TEXT NOT NULL,
    length      INTEGER NOT NULL,
    success     INTEGER NOT NULL,
    attempts    INTEGER NOT NULL,
    slips       INTEGER NOT NULL,
    millis      INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    PRIMARY KEY (code, round, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX room_results_by_player ON room_results (player) WHERE player IS NOT NULL;
CREATE INDEX room_results_by_age ON room_results (finished_at);

-- Target is a key's fingerprint or a CIDR prefix. A ban with no end expires at 0.
CREATE TABLE bans (
    target     TEXT PRIMARY KEY,
    label      TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
