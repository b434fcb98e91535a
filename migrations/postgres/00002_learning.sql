-- +goose Up
CREATE TABLE game_notes (
    game_seq BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    notes    TEXT NOT NULL -- JSON: the tags, comments and notices of an imported game
);

CREATE TABLE reviews (
    game_seq  BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    knowledge BIGINT NOT NULL, -- how far the solved tables reached when it began
    judged    BIGINT NOT NULL, -- positions so far
    review    TEXT NOT NULL -- JSON
);
