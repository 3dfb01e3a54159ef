-- Tables and tournaments. Each is a fold over its events, as a match is.
CREATE TABLE gatherings (
    id      TEXT PRIMARY KEY,
    seq     INTEGER NOT NULL,
    -- The rest is NULL until it closes.
    closed  INTEGER,
    -- 'listed', 'private', or 'nothing' if it is to be pruned.
    keeping TEXT,
    summary TEXT
) STRICT;
CREATE INDEX gatherings_by_age ON gatherings (keeping, closed);

-- Talk is deleted as it grows old, so seq has gaps.
CREATE TABLE gathering_events (
    gathering TEXT NOT NULL,
    seq       INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    body      TEXT NOT NULL,
    PRIMARY KEY (gathering, seq)
) STRICT, WITHOUT ROWID;

-- Who had a part in each finished tournament.
CREATE TABLE entrants (
    player    INTEGER NOT NULL,
    closed    INTEGER NOT NULL,
    gathering TEXT NOT NULL,
    PRIMARY KEY (player, closed, gathering)
) STRICT, WITHOUT ROWID;
