-- A match that has come to rest, compressed. Its row in matches then has an empty summary, and
-- events has only what came later.
CREATE TABLE packs (
    id       TEXT PRIMARY KEY,
    listing  BLOB NOT NULL,
    -- The rest is NULL once the log has been pruned.
    last_seq INTEGER,
    last_at  INTEGER,
    log      BLOB
) STRICT;

-- Places in a player's finished games, each with the count of games up to it. They go with a tally.
CREATE TABLE bookmarks (
    player   INTEGER NOT NULL,
    games    INTEGER NOT NULL,
    touched  INTEGER NOT NULL,
    match_id TEXT NOT NULL,
    PRIMARY KEY (player, games)
) STRICT, WITHOUT ROWID;

-- The node's release. It is NULL for one that cannot read packs.
ALTER TABLE nodes ADD COLUMN version TEXT;
