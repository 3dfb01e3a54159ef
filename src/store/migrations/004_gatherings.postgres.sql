-- Tables and tournaments. Each is a fold over its events, as a match is.
CREATE TABLE gatherings (
    id      TEXT COLLATE "C" PRIMARY KEY,
    seq     BIGINT NOT NULL,
    -- The rest is NULL until it closes.
    closed  BIGINT,
    -- 'listed', 'private', or 'nothing' if it is to be pruned.
    keeping TEXT COLLATE "C",
    summary TEXT COLLATE "C"
);
CREATE INDEX gatherings_by_age ON gatherings (keeping, closed);

-- Talk is deleted as it grows old, so seq has gaps.
CREATE TABLE gathering_events (
    gathering TEXT COLLATE "C" NOT NULL,
    seq       BIGINT NOT NULL,
    at        BIGINT NOT NULL,
    body      TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (gathering, seq)
);

-- Who had a part in each finished tournament.
CREATE TABLE entrants (
    player    BIGINT NOT NULL,
    closed    BIGINT NOT NULL,
    gathering TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (player, closed, gathering)
);
