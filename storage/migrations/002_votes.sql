-- While a channel is voting on a game's question: when the votes will be counted.
ALTER TABLE games ADD COLUMN closes_at REAL;

-- Each user's latest vote in a game. It counts only while the game is at that version.
CREATE TABLE ballots (
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    version INTEGER NOT NULL,
    choice  TEXT NOT NULL,
    PRIMARY KEY (game, user_id)
) STRICT, WITHOUT ROWID;
