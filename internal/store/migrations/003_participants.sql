-- Players

ALTER TABLE players ADD COLUMN no_animation INTEGER NOT NULL DEFAULT 0;

-- The player whom a ban or a mute was given to, or 0. Its label is then their
-- name, which forget must also find on a device that they have unlinked since.
ALTER TABLE bans  ADD COLUMN player INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mutes ADD COLUMN player INTEGER NOT NULL DEFAULT 0;
UPDATE bans SET player = coalesce(
    (SELECT id FROM players WHERE name_key = lower(label)), (SELECT player FROM player_keys WHERE fingerprint = target), 0);
UPDATE mutes SET player = coalesce(
    (SELECT id FROM players WHERE name_key = lower(label)), (SELECT player FROM player_keys WHERE fingerprint = target), 0);

-- Games

-- The IDs of the games that a ghost race is against, separated by spaces.
ALTER TABLE saves ADD COLUMN rivals TEXT NOT NULL DEFAULT '';

-- People's crossings of fair bridges, whose secrets are digits. Of a player's
-- crossings that took the same number of seconds, only the latest is here, so
-- a search has few of their rows to skip however much they play.
DROP INDEX games_as_ghosts;
CREATE TABLE ghosts (
    game   INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    player INTEGER NOT NULL,
    length INTEGER NOT NULL,
    millis INTEGER NOT NULL
) STRICT;

CREATE VIEW ghost_candidates AS SELECT seq, player, length(secret) AS length, millis FROM games
WHERE success AND NOT bot AND secret < '2' AND length(log) > 0;

INSERT INTO ghosts SELECT max(seq), player, length, millis FROM ghost_candidates GROUP BY player, length, millis / 1000;
CREATE UNIQUE INDEX ghosts_by_player ON ghosts (player, length, millis / 1000);
CREATE INDEX ghosts_by_time ON ghosts (length, millis, player);

CREATE TRIGGER ghost_added AFTER INSERT ON games BEGIN
    INSERT OR REPLACE INTO ghosts SELECT * FROM ghost_candidates WHERE seq = new.seq;
END;
CREATE TRIGGER ghost_moved AFTER UPDATE OF player ON games BEGIN
    UPDATE OR REPLACE ghosts SET player = new.player WHERE game = new.seq;
END;
