-- The reverse game and the daily puzzle. A day is counted from 1970, in UTC.
CREATE TABLE reverse_games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    owner      TEXT NOT NULL,
    user_id    INTEGER NOT NULL,
    -- A public game has a channel, and a try at the daily puzzle has a day.
    channel_id INTEGER,
    day        INTEGER,
    message_id INTEGER,
    state      TEXT NOT NULL CHECK (state IN ('playing', 'solved', 'lost', 'stopped', 'expired')),
    touched_at REAL NOT NULL,
    theme      TEXT NOT NULL,
    moves      TEXT NOT NULL,
    thing      TEXT NOT NULL,
    -- The thing's names and all of its answers. A daily puzzle's are in daily_secrets.
    secret     BLOB,
    CHECK ((channel_id IS NULL) != (day IS NULL))
) STRICT;
CREATE UNIQUE INDEX one_reverse_game_a_channel ON reverse_games (channel_id) WHERE state = 'playing';
CREATE UNIQUE INDEX one_try_a_day ON reverse_games (user_id, owner, day);
CREATE INDEX reverse_games_by_owner ON reverse_games (owner, id);
CREATE INDEX reverse_games_by_state ON reverse_games (state, touched_at);

-- Who has taken a turn in a game.
CREATE TABLE reverse_players (
    game    INTEGER NOT NULL REFERENCES reverse_games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    solved  INTEGER NOT NULL,
    PRIMARY KEY (game, user_id)
) STRICT;

-- Who has disputed which answer. The vote itself is in the log.
CREATE TABLE reverse_disputes (
    game    INTEGER NOT NULL REFERENCES reverse_games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    move    INTEGER NOT NULL,
    PRIMARY KEY (game, user_id, move)
) STRICT;

-- How many public games each user has solved. It outlasts the games.
CREATE TABLE reverse_solves (
    owner   TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    solves  INTEGER NOT NULL,
    PRIMARY KEY (user_id, owner)
) STRICT;

CREATE TABLE daily_secrets (
    owner  TEXT NOT NULL,
    day    INTEGER NOT NULL,
    thing  TEXT NOT NULL,
    -- Cleared once the day's games are gone. The thing stays, so that it is not drawn again soon.
    secret BLOB,
    PRIMARY KEY (owner, day)
) STRICT;

-- Who has had today's try, by digest, so that being forgotten does not give a second one. Kept for the day.
CREATE TABLE daily_tries (
    owner  TEXT NOT NULL,
    day    INTEGER NOT NULL,
    digest BLOB NOT NULL,
    PRIMARY KEY (owner, day, digest)
) STRICT;

-- The finished tries, for streaks and the ranking.
CREATE TABLE daily_results (
    owner   TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    day     INTEGER NOT NULL,
    solved  INTEGER NOT NULL,
    turns   INTEGER NOT NULL,
    hints   INTEGER NOT NULL,
    at      REAL NOT NULL,
    PRIMARY KEY (user_id, owner, day)
) STRICT;
CREATE INDEX daily_results_by_day ON daily_results (owner, day);
