-- Running totals, so that no score or leaderboard has to read the log.
-- A week is counted from Monday 00:00 UTC, with 1 for the week of 5 January 1970. Week 0 stands for all time.

-- An owner's games, and the bot's wins, by week. The totals of all time are in `owners`.
CREATE TABLE weekly_scores (
    week  INTEGER NOT NULL,
    owner TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins  INTEGER NOT NULL,
    PRIMARY KEY (week, owner)
) STRICT, WITHOUT ROWID;

-- The games that each user started and finished, and the bot's wins among them.
CREATE TABLE user_scores (
    user_id INTEGER NOT NULL,
    owner   TEXT NOT NULL,
    games   INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    PRIMARY KEY (user_id, owner)
) STRICT, WITHOUT ROWID;

-- What each live entry counts towards: a player 'stumped' the bot with a thing, a teacher's thing was
-- 'confirmed' by someone else's game, or a known thing was 'played' by anybody (player 0).
CREATE VIEW entry_credits AS
SELECT id AS entry, owner, iif(weekly, CAST((at + 3 * 86400) / 604800 AS INTEGER), 0) AS week, credit,
       CASE credit WHEN 'stumped' THEN player WHEN 'confirmed' THEN teacher ELSE 0 END AS player, thing
FROM entries CROSS JOIN (
    SELECT column1 AS credit, column2 AS weekly
    FROM (VALUES ('stumped', 0), ('stumped', 1), ('confirmed', 0), ('confirmed', 1), ('played', 0))
)
WHERE state = 'live' AND thing NOT NULL AND CASE credit
    WHEN 'stumped' THEN kind IN ('loss', 'lesson') AND entries.player NOT NULL AND part_of IS NULL
    WHEN 'confirmed' THEN teacher NOT NULL
    ELSE kind IN ('win', 'loss') AND part_of IS NULL
END;

-- The rows of that view, counted.
CREATE TABLE credits (
    owner   TEXT NOT NULL,
    week    INTEGER NOT NULL,
    credit  TEXT NOT NULL,
    player  INTEGER NOT NULL,
    thing   TEXT NOT NULL,
    entries INTEGER NOT NULL,
    PRIMARY KEY (owner, week, credit, player, thing)
) STRICT, WITHOUT ROWID;

-- The leaderboards: with how many different things each player has each credit.
CREATE TABLE standings (
    owner  TEXT NOT NULL,
    week   INTEGER NOT NULL,
    credit TEXT NOT NULL,
    player INTEGER NOT NULL,
    things INTEGER NOT NULL,
    PRIMARY KEY (owner, week, credit, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_best_first ON standings (owner, week, credit, things DESC, player);

-- Triggers keep the counts right through every lesson, undo, review and reset.
CREATE TRIGGER credit_added AFTER INSERT ON credits WHEN new.player BEGIN
    INSERT INTO standings VALUES (new.owner, new.week, new.credit, new.player, 1)
    ON CONFLICT DO UPDATE SET things = things + 1;
END;
CREATE TRIGGER credit_spent AFTER UPDATE ON credits WHEN new.entries = 0 BEGIN
    UPDATE standings SET things = things - 1
    WHERE (owner, week, credit, player) = (new.owner, new.week, new.credit, new.player);
    DELETE FROM credits
    WHERE (owner, week, credit, player, thing) = (new.owner, new.week, new.credit, new.player, new.thing);
END;
CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
    INSERT INTO credits SELECT owner, week, credit, player, thing, 1 FROM entry_credits WHERE entry = new.id
    ON CONFLICT DO UPDATE SET entries = entries + 1;
END;
CREATE TRIGGER entry_approved AFTER UPDATE OF state ON entries WHEN old.state != 'live' BEGIN
    INSERT INTO credits SELECT owner, week, credit, player, thing, 1 FROM entry_credits WHERE entry = new.id
    ON CONFLICT DO UPDATE SET entries = entries + 1;
END;
CREATE TRIGGER entry_undone BEFORE UPDATE OF state ON entries WHEN new.state != 'live' BEGIN
    UPDATE credits SET entries = entries - 1 WHERE (owner, week, credit, player, thing) IN
    (SELECT owner, week, credit, player, thing FROM entry_credits WHERE entry = old.id);
END;
-- A reset sets the owner's games to 0.
CREATE TRIGGER score_reset AFTER UPDATE OF games ON owners WHEN new.games = 0 BEGIN
    DELETE FROM weekly_scores WHERE owner = new.owner;
    DELETE FROM user_scores WHERE owner = new.owner;
    DELETE FROM credits WHERE owner = new.owner;
    DELETE FROM standings WHERE owner = new.owner;
END;

INSERT INTO credits SELECT owner, week, credit, player, thing, count(*) FROM entry_credits GROUP BY 1, 2, 3, 4, 5;

-- Format 1 kept no score by week or user. Its log has each win, and each loss whose thing was named.
CREATE TEMP VIEW logged_games AS
SELECT owner, player, CAST((at + 3 * 86400) / 604800 AS INTEGER) AS week,
       iif(kind = 'win', count(*), 1) AS games, sum(kind = 'win') AS wins
FROM entries WHERE kind IN ('win', 'loss', 'lesson') AND player NOT NULL
GROUP BY player, week, kind = 'win', thing;
INSERT INTO weekly_scores SELECT week, owner, sum(games), sum(wins) FROM logged_games GROUP BY 1, 2;
INSERT INTO user_scores SELECT user_id, players.owner, sum(games), sum(wins)
FROM logged_games JOIN players ON players.id = player WHERE user_id NOT NULL GROUP BY 1, 2;
DROP VIEW logged_games;
