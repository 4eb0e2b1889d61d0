-- The moment of another log that an import has copied: see transfer/moments.py.
CREATE TABLE copied_moments (
    entry  INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    owner  TEXT NOT NULL,
    moment TEXT NOT NULL
) STRICT;

-- The edits that an import took from the export of a moment: see bot/game/transfer/taken_edits.py.
CREATE TABLE taken_edits (
    entry  INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    owner  TEXT NOT NULL,
    moment TEXT NOT NULL,
    edits  BLOB NOT NULL
) STRICT;
