-- A match that has come to rest, compressed. Its row in matches then has an empty summary, and
-- events has only what came later.
CREATE TABLE packs (
    id       TEXT COLLATE "C" PRIMARY KEY,
    listing  BYTEA NOT NULL,
    -- The rest is NULL once the log has been pruned.
    last_seq BIGINT,
    last_at  BIGINT,
    log      BYTEA
);

-- Places in a player's finished games, each with the count of games up to it. They go with a tally.
CREATE TABLE bookmarks (
    player   BIGINT NOT NULL,
    games    BIGINT NOT NULL,
    touched  BIGINT NOT NULL,
    match_id TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (player, games)
);

-- The node's release. It is NULL for one that cannot read packs.
ALTER TABLE nodes ADD COLUMN version TEXT COLLATE "C";
