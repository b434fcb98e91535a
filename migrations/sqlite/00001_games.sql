-- Columns that end in _at hold Unix milliseconds. Those that end in _ms hold
-- milliseconds of play time, which stands still while the service is down.

-- +goose Up
CREATE TABLE players (
    id            TEXT PRIMARY KEY,
    kind          TEXT NOT NULL,
    name          TEXT NOT NULL,
    login         TEXT UNIQUE, -- the folded name; NULL for a guest
    password_hash TEXT NOT NULL,
    established   BOOLEAN NOT NULL DEFAULT FALSE, -- the sweep has looked, and keeps this one
    created_at    INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX players_new ON players (created_at) WHERE NOT established;

CREATE TABLE tokens (
    hash       TEXT PRIMARY KEY,
    id         TEXT NOT NULL,
    player_id  TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    label      TEXT NOT NULL,
    created_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX tokens_player ON tokens (player_id);

CREATE TABLE games (
    seq          INTEGER PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    version      INTEGER NOT NULL,
    opponent     TEXT NOT NULL,
    level        TEXT NOT NULL,
    start        TEXT NOT NULL,
    initial_ms   INTEGER NOT NULL,
    increment_ms INTEGER NOT NULL,
    rated        BOOLEAN NOT NULL,
    created_at   INTEGER NOT NULL,

    status       TEXT NOT NULL,
    white_kind   TEXT NOT NULL,
    white_id     TEXT REFERENCES players,
    black_kind   TEXT NOT NULL,
    black_id     TEXT REFERENCES players,
    winner       TEXT NOT NULL,
    reason       TEXT NOT NULL,
    finished_at  INTEGER NOT NULL,

    moves        TEXT NOT NULL,
    white_ms     INTEGER NOT NULL,
    black_ms     INTEGER NOT NULL,
    turn_ms      INTEGER NOT NULL,
    due_ms       INTEGER, -- from when the server owes this game some work
    leased_ms    INTEGER NOT NULL, -- until when one node has that work to itself
    details      TEXT NOT NULL,
    updated_at   INTEGER NOT NULL
);
CREATE INDEX games_white ON games (white_id, seq) WHERE white_id IS NOT NULL;
CREATE INDEX games_black ON games (black_id, seq) WHERE black_id IS NOT NULL;
CREATE INDEX games_white_open ON games (white_id, seq) WHERE status <> 'finished';
CREATE INDEX games_black_open ON games (black_id, seq) WHERE status <> 'finished';
CREATE INDEX games_lobby ON games (status, seq) WHERE opponent = 'anyone' AND status <> 'finished';
CREATE INDEX games_due ON games (due_ms) WHERE due_ms IS NOT NULL;
CREATE INDEX games_dead ON games (finished_at) WHERE status = 'finished' AND (white_kind = '' OR black_kind = '');

CREATE TABLE stats (
    player_id   TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    board       INTEGER NOT NULL, -- 0 for the total against the computer
    against     TEXT NOT NULL, -- a level, 'people', or 'computer' for that total
    wins        INTEGER NOT NULL,
    losses      INTEGER NOT NULL,
    draws       INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    PRIMARY KEY (player_id, board, against)
) WITHOUT ROWID;

CREATE TABLE ratings (
    player_id  TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    board      INTEGER NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    games      INTEGER NOT NULL,
    rated_at   INTEGER NOT NULL,
    PRIMARY KEY (player_id, board)
) WITHOUT ROWID;
CREATE INDEX ratings_best ON ratings (board, rating DESC, player_id);

CREATE TABLE rating_history (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    board     INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    rating    INTEGER NOT NULL,
    rated_at  INTEGER NOT NULL,
    PRIMARY KEY (player_id, board, number)
) WITHOUT ROWID;

CREATE TABLE heartbeat (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    play_ms INTEGER NOT NULL,
    beat_at INTEGER NOT NULL
);
INSERT INTO heartbeat VALUES (1, 0, 0);

CREATE TABLE nodes (
    id      TEXT PRIMARY KEY,
    seen_ms INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE presence (
    player_id TEXT NOT NULL,
    game_id   TEXT NOT NULL, -- empty for all of the player's games
    node_id   TEXT NOT NULL,
    left_ms   INTEGER, -- NULL while connected
    PRIMARY KEY (player_id, game_id, node_id)
) WITHOUT ROWID;
