-- The starter pack with its tree, compiled at the first start of each version. There is one row at most.
CREATE TABLE starter_pack (
    version TEXT PRIMARY KEY,
    data    BLOB NOT NULL
) STRICT;
