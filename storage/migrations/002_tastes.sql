-- What one person has told /wait that they would do, and the tree that was learned from it.
CREATE TABLE tastes (
    -- A user's direct messages, so that it follows them to every server; or the terminal.
    owner    TEXT PRIMARY KEY,
    -- Oldest first, with spaces between. In "---12-----0", ten attributes' codes (- if not said) and the class.
    opinions TEXT NOT NULL,
    -- As in models.model.
    tree     BLOB NOT NULL,
    -- 0 after going back to the book's tree.
    in_use   INTEGER NOT NULL
) STRICT;
