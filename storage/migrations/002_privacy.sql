-- Servers that the bot has been removed from, and whose user ids are still stored.
CREATE TABLE departures (
    owner TEXT PRIMARY KEY,
    at    REAL NOT NULL
) STRICT;
