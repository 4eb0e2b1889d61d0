-- Format 1. An owner is whoever has a tree: 'server:<id>', 'dm:<user id>' or 'terminal'.
-- Times are seconds since 1970.
BEGIN IMMEDIATE;

CREATE TABLE owners (
    owner      TEXT PRIMARY KEY,
    games      INTEGER NOT NULL DEFAULT 0,
    wins       INTEGER NOT NULL DEFAULT 0,
    review_all INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The log names players, not users, so that forgetting a user clears one column
-- and leaves the cap on their weight in force.
CREATE TABLE players (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    owner   TEXT NOT NULL,
    user_id INTEGER,
    UNIQUE (user_id, owner)
) STRICT;

-- A block is found by a digest, so that it outlasts the user id.
CREATE TABLE blocks (
    owner   TEXT NOT NULL,
    digest  BLOB NOT NULL,
    user_id INTEGER,
    PRIMARY KEY (owner, digest)
) STRICT;

-- Who has asked to be forgotten within the last day, by digest. Being forgotten lifts the cap and the
-- hourly limit, so someone who asks twice in a day teaches nothing for the rest of it.
CREATE TABLE forgotten (
    digest BLOB PRIMARY KEY,
    at     REAL NOT NULL,
    times  INTEGER NOT NULL
) STRICT;

-- The log. Knowledge is the sum of its live entries over the starter pack.
CREATE TABLE entries (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    owner   TEXT NOT NULL,
    kind    TEXT NOT NULL,
    state   TEXT NOT NULL CHECK (state IN ('live', 'held', 'undone', 'rejected')),
    at      REAL NOT NULL,
    player  INTEGER REFERENCES players,
    -- For a win: the other player whose lesson it confirms.
    teacher INTEGER REFERENCES players,
    -- For text held back from an import: that import.
    part_of INTEGER REFERENCES entries,
    thing   TEXT,
    summary TEXT NOT NULL,
    change  TEXT NOT NULL,
    votes   BLOB NOT NULL
) STRICT;
CREATE INDEX entries_in_order ON entries (owner, id);
CREATE INDEX entries_by_state ON entries (owner, state, kind, player);
CREATE INDEX entries_by_player ON entries (player, at);
CREATE INDEX entries_by_teacher ON entries (teacher) WHERE teacher IS NOT NULL;
CREATE INDEX entries_by_import ON entries (part_of) WHERE part_of IS NOT NULL;
CREATE INDEX entries_by_thing ON entries (owner, thing);

-- The tree as grown from the entries up to `through`. Each later lesson holds its own split.
CREATE TABLE trees (
    owner   TEXT PRIMARY KEY,
    through INTEGER NOT NULL,
    nodes   TEXT NOT NULL
) STRICT;

CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    owner      TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    user_id    INTEGER NOT NULL,
    anyone     INTEGER NOT NULL,
    state      TEXT NOT NULL CHECK (state IN ('playing', 'won', 'lost', 'stopped', 'expired')),
    -- Counts every change. A button names the version that it was drawn for.
    version    INTEGER NOT NULL,
    touched_at REAL NOT NULL,
    play       TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_game_a_channel ON games (channel_id) WHERE state = 'playing';
CREATE INDEX games_ended ON games (touched_at) WHERE state != 'playing';
CREATE INDEX games_by_user ON games (user_id);

-- A lesson that a user has begun.
CREATE TABLE drafts (
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    draft   TEXT NOT NULL,
    PRIMARY KEY (game, user_id)
) STRICT;

-- A file that waits for a moderator to confirm its import.
CREATE TABLE uploads (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL,
    at    REAL NOT NULL,
    name  TEXT NOT NULL,
    data  BLOB NOT NULL
) STRICT;

-- Trees and forests learned from tables. The owner '' holds those that lie under everyone's own.
CREATE TABLE models (
    owner   TEXT NOT NULL,
    name    TEXT NOT NULL,
    summary TEXT NOT NULL,
    model   BLOB NOT NULL,
    PRIMARY KEY (owner, name)
) STRICT;

PRAGMA application_id = 0x42726478;
PRAGMA user_version = 1;
COMMIT;
