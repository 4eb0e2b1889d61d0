-- Games get a mode, remember who played and what they added to the log, and count a lesson's steps.
ALTER TABLE games RENAME COLUMN anyone TO mode;
-- The newest entry of the log that came from this game. A reset may since have deleted it.
ALTER TABLE games ADD COLUMN entry INTEGER;

-- Who has answered in a game, other than its starter.
CREATE TABLE game_players (
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (game, user_id)
) STRICT;
-- Format 1 did not record that, and a lesson that was begun must go on.
INSERT INTO game_players SELECT game, user_id FROM drafts;

-- Counts the replies so far. A form or button names the version that it was drawn for.
ALTER TABLE drafts ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
