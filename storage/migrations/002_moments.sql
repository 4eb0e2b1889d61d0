-- The moment of another log that an import has copied: see transfer/moments.py.
CREATE TABLE copied_moments (
    entry  INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    owner  TEXT NOT NULL,
    moment TEXT NOT NULL
) STRICT;
