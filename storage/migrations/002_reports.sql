-- Things and questions that a player has reported, or that a moderator has approved. Each is here once, so
-- what has been decided cannot be hidden again.
CREATE TABLE reports (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    owner   TEXT NOT NULL,
    subject TEXT NOT NULL CHECK (subject IN ('thing', 'question')),
    ref     TEXT NOT NULL,
    state   TEXT NOT NULL CHECK (state IN ('waiting', 'kept', 'removed')),
    at      REAL NOT NULL,
    -- Who reported it, unless they have been forgotten.
    user_id INTEGER,
    UNIQUE (owner, subject, ref)
) STRICT;
