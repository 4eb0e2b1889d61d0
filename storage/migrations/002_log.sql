-- Each owner's log gets a stored sum, so that loading it costs what is known and not every game ever played.
-- A sum can always be made again from the log.
CREATE TABLE sums (
    owner   TEXT PRIMARY KEY,
    -- Of the code that made it. A sum of another version is made again.
    version TEXT NOT NULL,
    -- The last entry in it.
    through INTEGER NOT NULL,
    -- A random number, which is new at each write.
    stamp   INTEGER NOT NULL,
    head    TEXT NOT NULL
) STRICT;

-- The totals for one thing: everyone's if `player` is 0, and otherwise one player's, for the cap on their
-- weight. They mean nothing while the owner has no row in `sums`.
CREATE TABLE sum_rows (
    owner  TEXT NOT NULL,
    player INTEGER NOT NULL,
    thing  INTEGER NOT NULL,
    data   BLOB NOT NULL,
    PRIMARY KEY (owner, player, thing)
) STRICT;

-- The entries in a sum that have been undone or approved since it was written. While it has any, the sum is
-- not read, except to amend it.
CREATE TABLE sum_changes (
    owner TEXT NOT NULL REFERENCES sums ON DELETE CASCADE,
    entry INTEGER NOT NULL
) STRICT;
CREATE INDEX sum_changes_by_owner ON sum_changes (owner);

-- These run in the same transaction as any change to an entry in a sum, so none that is read is out of date.
CREATE TRIGGER sum_of_changed_entry AFTER UPDATE OF state ON entries WHEN 'live' IN (old.state, new.state)
BEGIN
    INSERT INTO sum_changes SELECT owner, old.id FROM sums WHERE owner = old.owner AND through >= old.id;
END;
CREATE TRIGGER sum_of_deleted_entry AFTER DELETE ON entries
BEGIN
    DELETE FROM sums WHERE owner = old.owner AND through >= old.id;
END;

-- For an entry that was held: the moment of its approval, as a number from the sequence of entries' ids.
ALTER TABLE entries ADD COLUMN approved INTEGER;
CREATE INDEX entries_approved ON entries (owner, approved) WHERE approved IS NOT NULL;

-- So that history need not pass over the games.
CREATE INDEX entries_but_wins ON entries (owner, id) WHERE kind != 'win';
CREATE INDEX entries_but_games ON entries (owner, id) WHERE kind NOT IN ('win', 'loss');
