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

-- Rooms

-- Token is the secret half of the host code, and empty if no owner is known.
-- Rounds is now the number of the latest round that has started.
ALTER TABLE rooms ADD COLUMN token             TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN owner_participant INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN last_participant  INTEGER NOT NULL DEFAULT 0;

-- The people of a room, as type Participant describes them. Player is NULL for a guest.
CREATE TABLE participants (
    code        TEXT NOT NULL,
    id          INTEGER NOT NULL,
    person      INTEGER NOT NULL,
    player      INTEGER,
    pin         TEXT NOT NULL,
    visit       INTEGER NOT NULL,
    name        TEXT NOT NULL,
    aliases     TEXT NOT NULL,
    name_chosen INTEGER NOT NULL,
    name_fixed  INTEGER NOT NULL,
    name_hidden INTEGER NOT NULL,
    seated      INTEGER NOT NULL,
    awaited     INTEGER NOT NULL,
    muted       INTEGER NOT NULL,
    kicked      INTEGER NOT NULL,
    devices     TEXT NOT NULL,
    by_name     INTEGER NOT NULL,
    PRIMARY KEY (code, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX participants_by_player ON participants (player) WHERE player IS NOT NULL;

DROP TRIGGER room_results_stay_removed;
DROP TRIGGER room_results_removed;
ALTER TABLE room_results RENAME TO old_results;

-- A room of format 1 had only results, in which a seat was a name.
UPDATE old_results SET seat = seat || ' ' || coalesce(player, 0) WHERE code NOT IN (SELECT code FROM rooms);
INSERT INTO rooms (code, mode, length, rounds, opened_at)
SELECT code, max(mode), max(length), max(round), min(finished_at) FROM old_results WHERE true GROUP BY code
ON CONFLICT DO NOTHING;

-- The states of the open rooms. One that is not JSON is left for the server to report.
CREATE TABLE old_states AS
SELECT code, opener, CAST(state AS TEXT) AS state FROM rooms WHERE json_valid(CAST(state AS TEXT));

-- Everyone whom an open room remembers, and then everyone else who has a result.
CREATE TABLE old_seats (
    code TEXT, seat TEXT, id INTEGER, player INTEGER, name TEXT, seated INTEGER, details TEXT,
    UNIQUE (code, seat)
);
INSERT OR IGNORE INTO old_seats (code, seat, player, name, seated, details)
SELECT code, value ->> 'id', nullif(value ->> '$.player.ID', 0), value ->> 'name', column1 = '$.seats', value
FROM old_states, (VALUES ('$.seats'), ('$.former')), json_each(state, column1)
WHERE type = 'object' AND value ->> 'name' IS NOT NULL ORDER BY code, column1 DESC, key;
INSERT OR IGNORE INTO old_seats (code, seat, player, name, seated, details)
SELECT code, seat, player, name, 0, '{}' FROM old_results ORDER BY code, round DESC;
UPDATE old_seats SET player = (SELECT successor FROM former_players f WHERE f.id = player),
    name = iif((SELECT successor FROM former_players f WHERE f.id = player) IS NULL, '', name)
WHERE player IN (SELECT id FROM former_players);
DELETE FROM old_seats WHERE name = '';
UPDATE old_seats SET id = numbered.n
FROM (SELECT rowid AS place, row_number() OVER (PARTITION BY code ORDER BY rowid) AS n FROM old_seats) numbered
WHERE numbered.place = old_seats.rowid;

-- The owner is the opener, or in a room that a guest opened the host.
UPDATE rooms SET last_participant = (SELECT count(*) FROM old_seats s WHERE s.code = rooms.code),
    owner_participant = coalesce(
        (SELECT min(id) FROM old_seats s WHERE (s.code, player) = (rooms.code, opener)),
        (SELECT id FROM old_states JOIN old_seats s USING (code)
         WHERE code = rooms.code AND rooms.opener IS NULL AND seat = old_states.state ->> 'host'), 0);
UPDATE rooms SET token = coalesce(
    (SELECT details ->> 'token' FROM old_seats s WHERE (s.code, id) = (rooms.code, owner_participant)), hex(randomblob(10)))
WHERE opener IS NOT NULL OR owner_participant > 0;

-- An absence was 0 or 1 for someone who is expected back, 2 after a goodbye and 3 after leaving.
INSERT INTO participants
SELECT code, id, id, player, '', id, name, iif(details ->> 'asked' <> lower(name), details ->> 'asked', ''),
    1, details ->> 'name_fixed' IS 1, details ->> 'kicked' IS 1,
    seated AND details ->> 'absence' IS NOT 3, seated AND coalesce(details ->> 'absence', 0) < 2,
    details ->> 'muted' IS 1, details ->> 'kicked' IS 1, '',
    player IS NULL AND details <> '{}' AND id <> owner_participant
FROM old_seats JOIN rooms USING (code);

-- The new state names participants by their IDs. An entrant's key is its place in the round.
CREATE TABLE old_entries AS
SELECT old_states.code, key + 1 AS key, coalesce(s.id, 0) AS participant, value AS entry,
    coalesce(value -> 'run', state -> '$.round.team.run') AS run
FROM old_states, json_each(state, '$.round.entries')
LEFT JOIN old_seats s ON (s.code, s.seat) = (old_states.code, value ->> 'seat') WHERE type = 'object';
CREATE INDEX old_entries_by_code ON old_entries (code, key);

UPDATE rooms SET state = CAST(json_object(
    'SavedAt', o.state -> 'saved_at', 'Public', o.state -> 'public',
    'Locked', o.state -> 'locked', 'ChatOff', o.state -> 'chat_off',
    'StandIn', (SELECT id FROM old_seats s WHERE (s.code, seat) = (o.code, o.state ->> 'host') AND id <> owner_participant),
    'Round', json(iif(o.state ->> 'phase' = 'waiting' OR o.state -> '$.round.entries' IS NULL, NULL, json_object(
        'Mode', o.state -> '$.round.mode', 'Length', o.state -> '$.round.length',
        'Number', o.state -> '$.round.number', 'EndsAt', o.state -> '$.round.ends_at',
        'Playing', json(iif(o.state ->> 'phase' = 'playing', 'true', 'false')),
        'LastKey', json_array_length(o.state, '$.round.entries'), 'LastWitness', last_participant,
        'Entrants', json((SELECT json_group_array(json_object(
            'Key', key, 'Row', participant, 'Game', entry -> 'game', 'Bot', entry -> 'bot',
            'Moved', json(iif(run -> 'log' IS NULL, 'false', 'true')), 'Done', run -> 'finished') ORDER BY key)
            FROM old_entries e WHERE e.code = o.code)),
        'Rules', json(iif(o.state -> '$.round.team' IS NULL,
            (SELECT json_group_object(CAST(key AS TEXT), json_object(
                'Run', json(run), 'Reached', entry -> 'reached', 'Arrival', entry -> 'arrival'))
             FROM old_entries e WHERE e.code = o.code),
            json_object('Run', o.state -> '$.round.team.run',
                'Last', (o.state ->> '$.round.team.last') + 1, 'HasTurn', o.state -> '$.round.team.has_turn'))))))
) AS BLOB)
FROM old_states o WHERE o.code = rooms.code;

-- A result has no name of its own, so a rename or a kick reaches all of them. Ranks
-- and points are counted from the results that are left, in the order of rank, and from
-- the computer players who ranked ahead and behind.
CREATE TABLE room_results (
    code        TEXT NOT NULL,
    round       INTEGER NOT NULL,
    game        TEXT NOT NULL,
    participant INTEGER NOT NULL,
    rank        INTEGER NOT NULL,
    mode        TEXT NOT NULL,
    length      INTEGER NOT NULL,
    success     INTEGER NOT NULL,
    attempts    INTEGER NOT NULL,
    slips       INTEGER NOT NULL,
    millis      INTEGER NOT NULL,
    bot         INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    outcome     TEXT NOT NULL,
    prize       INTEGER NOT NULL,
    ahead       INTEGER NOT NULL,
    behind      INTEGER NOT NULL,
    unplayed    INTEGER NOT NULL,
    PRIMARY KEY (code, round, game)
) STRICT, WITHOUT ROWID;
INSERT INTO room_results
SELECT code, round, game, id, rank, mode, length, success, attempts, slips, millis, bot, finished_at, outcome, 0, 0, 0, 0
FROM old_results JOIN old_seats USING (code, seat);

DROP TABLE old_entries;
DROP TABLE old_seats;
DROP TABLE old_states;
DROP TABLE old_results;

CREATE INDEX room_results_by_age ON room_results (finished_at);
CREATE INDEX room_results_by_game ON room_results (game);
CREATE INDEX room_results_by_participant ON room_results (code, participant);

CREATE TRIGGER room_results_stay_removed BEFORE INSERT ON room_results
WHEN EXISTS (SELECT 1 FROM removed_games WHERE id = new.game) BEGIN
    SELECT RAISE(IGNORE);
END;

-- In a closed room, a participant goes with their last result, and the room with the last of all.
CREATE TRIGGER room_results_removed AFTER DELETE ON room_results
WHEN (SELECT state IS NULL FROM rooms WHERE code = old.code)
AND NOT EXISTS (SELECT 1 FROM room_results WHERE code = old.code AND participant = old.participant) BEGIN
    DELETE FROM participants WHERE code = old.code AND person = old.participant;
    DELETE FROM rooms WHERE code = old.code AND NOT EXISTS (SELECT 1 FROM room_results WHERE code = old.code);
END;
CREATE TRIGGER room_removed AFTER DELETE ON rooms BEGIN
    DELETE FROM participants WHERE code = old.code;
END;
