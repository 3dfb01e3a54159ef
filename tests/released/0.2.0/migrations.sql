-- SQLite
-- Times are milliseconds since 1970, days are days since 1970, and booleans are 0 or 1.
-- This is SQLite's dialect. postgres/dialect.rs turns it into PostgreSQL's.

CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE players (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    -- What the name looks like. NULL for guests and deleted accounts, which reserve no name.
    likeness TEXT UNIQUE,
    settings TEXT NOT NULL,
    created  INTEGER NOT NULL,
    -- When a guest was last found to have something to come back to. NULL for accounts.
    needed   INTEGER
) STRICT;
CREATE INDEX players_by_need ON players (needed) WHERE needed IS NOT NULL;

CREATE TABLE keys (
    fingerprint TEXT PRIMARY KEY,
    player      INTEGER NOT NULL,
    added       INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_by_player ON keys (player);

CREATE TABLE codes (
    player  INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    hash    TEXT NOT NULL UNIQUE,
    expires INTEGER,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE blocks (
    player  INTEGER NOT NULL,
    blocked INTEGER NOT NULL,
    PRIMARY KEY (player, blocked)
) STRICT, WITHOUT ROWID;

-- The logs. Record 0 of a match is its header and board.
CREATE TABLE events (
    match_id TEXT NOT NULL,
    seq      INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (match_id, seq)
) STRICT, WITHOUT ROWID;

-- What lists and timers need of each log, rewritten with every append.
CREATE TABLE matches (
    id       TEXT PRIMARY KEY,
    seq      INTEGER NOT NULL,
    stage    TEXT NOT NULL,
    -- When the stage last changed.
    staged   INTEGER NOT NULL,
    deadline INTEGER,
    -- Held by at most one match: an invitation's code, a pair's challenge, a player's daily.
    claim    TEXT,
    summary  TEXT NOT NULL,
    -- What outlasts pruning: 'log', 'nothing', or 'result' once the log has gone.
    keeping  TEXT NOT NULL
) STRICT;
CREATE INDEX matches_by_age ON matches (keeping, stage, staged);
CREATE UNIQUE INDEX matches_by_claim ON matches (claim) WHERE claim IS NOT NULL;
CREATE INDEX matches_by_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_by_stage ON matches (stage, staged);

CREATE TABLE members (
    match_id TEXT NOT NULL,
    player   INTEGER NOT NULL,
    -- 'offered', 'open' or 'over'.
    shelf    TEXT NOT NULL,
    touched  INTEGER NOT NULL,
    PRIMARY KEY (match_id, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player, shelf, touched);

CREATE TABLE ratings (
    player     INTEGER NOT NULL,
    game       TEXT NOT NULL,
    bot        INTEGER NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    -- Also the row's version.
    games      INTEGER NOT NULL,
    updated    INTEGER NOT NULL,
    listed     INTEGER NOT NULL,
    PRIMARY KEY (player, game, bot)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_rank ON ratings (game, bot, listed, rating);

-- Each player's best time on each kind of board. day is 0 except for daily puzzles.
CREATE TABLE records (
    player   INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    game     TEXT NOT NULL,
    variant  TEXT NOT NULL,
    bot      INTEGER NOT NULL,
    millis   INTEGER NOT NULL,
    match_id TEXT NOT NULL,
    PRIMARY KEY (player, day, game, variant, bot)
) STRICT, WITHOUT ROWID;
CREATE INDEX records_by_time ON records (game, variant, day, bot, millis);

-- Bans and mutes. The target is a player's id, or a network.
CREATE TABLE sanctions (
    kind    TEXT NOT NULL,
    target  TEXT NOT NULL,
    label   TEXT NOT NULL,
    reason  TEXT NOT NULL,
    expires INTEGER,
    PRIMARY KEY (kind, target)
) STRICT, WITHOUT ROWID;

-- Each running server's lease. The others give it up when beats has stood still for a while.
CREATE TABLE nodes (
    id       INTEGER PRIMARY KEY,
    alive    INTEGER NOT NULL,
    beats    INTEGER NOT NULL,
    has_left INTEGER NOT NULL
) STRICT;

-- Through which node a player is at a board, or is waiting in an offer.
CREATE TABLE attendance (
    match_id TEXT NOT NULL,
    player   INTEGER NOT NULL,
    node     INTEGER NOT NULL,
    PRIMARY KEY (match_id, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX attendance_by_node ON attendance (node);

-- What a node tells the others. A notice with a player replaces the last one about them.
CREATE /* UNLOGGED */ TABLE notices (
    node    INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    player  INTEGER,
    expires INTEGER,
    body    TEXT NOT NULL,
    PRIMARY KEY (node, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX notices_by_player ON notices (node, player) WHERE player IS NOT NULL;
CREATE INDEX notices_by_expiry ON notices (node, expires) WHERE expires IS NOT NULL;

-- Each writer's latest transaction, to be asked about if the answer to its commit is lost.
CREATE TABLE receipts (
    writer INTEGER PRIMARY KEY,
    token  INTEGER NOT NULL,
    at     INTEGER NOT NULL
) STRICT;

-- PostgreSQL
-- Times are milliseconds since 1970, days are days since 1970, and booleans are 0 or 1.
-- This is SQLite's dialect. postgres/dialect.rs turns it into PostgreSQL's.

CREATE TABLE facts (
    name  TEXT COLLATE "C" PRIMARY KEY,
    value TEXT COLLATE "C" NOT NULL
);

CREATE TABLE players (
    id       BIGINT PRIMARY KEY,
    name     TEXT COLLATE "C" NOT NULL,
    -- What the name looks like. NULL for guests and deleted accounts, which reserve no name.
    likeness TEXT COLLATE "C" UNIQUE,
    settings TEXT COLLATE "C" NOT NULL,
    created  BIGINT NOT NULL,
    -- When a guest was last found to have something to come back to. NULL for accounts.
    needed   BIGINT
);
CREATE INDEX players_by_need ON players (needed) WHERE needed IS NOT NULL;

CREATE TABLE keys (
    fingerprint TEXT COLLATE "C" PRIMARY KEY,
    player      BIGINT NOT NULL,
    added       BIGINT NOT NULL
);
CREATE INDEX keys_by_player ON keys (player);

CREATE TABLE codes (
    player  BIGINT NOT NULL,
    kind    TEXT COLLATE "C" NOT NULL,
    hash    TEXT COLLATE "C" NOT NULL UNIQUE,
    expires BIGINT,
    PRIMARY KEY (player, kind)
);

CREATE TABLE blocks (
    player  BIGINT NOT NULL,
    blocked BIGINT NOT NULL,
    PRIMARY KEY (player, blocked)
);

-- The logs. Record 0 of a match is its header and board.
CREATE TABLE events (
    match_id TEXT COLLATE "C" NOT NULL,
    seq      BIGINT NOT NULL,
    at       BIGINT NOT NULL,
    body     TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (match_id, seq)
);

-- What lists and timers need of each log, rewritten with every append.
CREATE TABLE matches (
    id       TEXT COLLATE "C" PRIMARY KEY,
    seq      BIGINT NOT NULL,
    stage    TEXT COLLATE "C" NOT NULL,
    -- When the stage last changed.
    staged   BIGINT NOT NULL,
    deadline BIGINT,
    -- Held by at most one match: an invitation's code, a pair's challenge, a player's daily.
    claim    TEXT COLLATE "C",
    summary  TEXT COLLATE "C" NOT NULL,
    -- What outlasts pruning: 'log', 'nothing', or 'result' once the log has gone.
    keeping  TEXT COLLATE "C" NOT NULL
);
CREATE INDEX matches_by_age ON matches (keeping, stage, staged);
CREATE UNIQUE INDEX matches_by_claim ON matches (claim) WHERE claim IS NOT NULL;
CREATE INDEX matches_by_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_by_stage ON matches (stage, staged);

CREATE TABLE members (
    match_id TEXT COLLATE "C" NOT NULL,
    player   BIGINT NOT NULL,
    -- 'offered', 'open' or 'over'.
    shelf    TEXT COLLATE "C" NOT NULL,
    touched  BIGINT NOT NULL,
    PRIMARY KEY (match_id, player)
);
CREATE INDEX members_by_player ON members (player, shelf, touched);

CREATE TABLE ratings (
    player     BIGINT NOT NULL,
    game       TEXT COLLATE "C" NOT NULL,
    bot        BIGINT NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    -- Also the row's version.
    games      BIGINT NOT NULL,
    updated    BIGINT NOT NULL,
    listed     BIGINT NOT NULL,
    PRIMARY KEY (player, game, bot)
);
CREATE INDEX ratings_by_rank ON ratings (game, bot, listed, rating);

-- Each player's best time on each kind of board. day is 0 except for daily puzzles.
CREATE TABLE records (
    player   BIGINT NOT NULL,
    day      BIGINT NOT NULL,
    game     TEXT COLLATE "C" NOT NULL,
    variant  TEXT COLLATE "C" NOT NULL,
    bot      BIGINT NOT NULL,
    millis   BIGINT NOT NULL,
    match_id TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (player, day, game, variant, bot)
);
CREATE INDEX records_by_time ON records (game, variant, day, bot, millis);

-- Bans and mutes. The target is a player's id, or a network.
CREATE TABLE sanctions (
    kind    TEXT COLLATE "C" NOT NULL,
    target  TEXT COLLATE "C" NOT NULL,
    label   TEXT COLLATE "C" NOT NULL,
    reason  TEXT COLLATE "C" NOT NULL,
    expires BIGINT,
    PRIMARY KEY (kind, target)
);

-- Each running server's lease. The others give it up when beats has stood still for a while.
CREATE TABLE nodes (
    id       BIGINT PRIMARY KEY,
    alive    BIGINT NOT NULL,
    beats    BIGINT NOT NULL,
    has_left BIGINT NOT NULL
);

-- Through which node a player is at a board, or is waiting in an offer.
CREATE TABLE attendance (
    match_id TEXT COLLATE "C" NOT NULL,
    player   BIGINT NOT NULL,
    node     BIGINT NOT NULL,
    PRIMARY KEY (match_id, player)
);
CREATE INDEX attendance_by_node ON attendance (node);

-- What a node tells the others. A notice with a player replaces the last one about them.
CREATE UNLOGGED TABLE notices (
    node    BIGINT NOT NULL,
    number  BIGINT NOT NULL,
    player  BIGINT,
    expires BIGINT,
    body    TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (node, number)
);
CREATE INDEX notices_by_player ON notices (node, player) WHERE player IS NOT NULL;
CREATE INDEX notices_by_expiry ON notices (node, expires) WHERE expires IS NOT NULL;

-- Each writer's latest transaction, to be asked about if the answer to its commit is lost.
CREATE TABLE receipts (
    writer BIGINT PRIMARY KEY,
    token  BIGINT NOT NULL,
    at     BIGINT NOT NULL
);

-- SQLite
-- Each player's lessons and practice in each game.
CREATE TABLE learners (
    player  INTEGER NOT NULL,
    game    TEXT NOT NULL,
    version INTEGER NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

-- A player's finished games added up, as far as one row of members. It can be made again from them.
CREATE TABLE tallies (
    player   INTEGER PRIMARY KEY,
    touched  INTEGER NOT NULL,
    match_id TEXT NOT NULL,
    body     TEXT NOT NULL
) STRICT;

-- The same games, against each person.
CREATE TABLE rivalries (
    player INTEGER NOT NULL,
    rival  INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    drawn  INTEGER NOT NULL,
    lost   INTEGER NOT NULL,
    PRIMARY KEY (player, rival)
) STRICT, WITHOUT ROWID;

-- PostgreSQL
-- Each player's lessons and practice in each game.
CREATE TABLE learners (
    player  BIGINT NOT NULL,
    game    TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    body    TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (player, game)
);

-- A player's finished games added up, as far as one row of members. It can be made again from them.
CREATE TABLE tallies (
    player   BIGINT PRIMARY KEY,
    touched  BIGINT NOT NULL,
    match_id TEXT COLLATE "C" NOT NULL,
    body     TEXT COLLATE "C" NOT NULL
);

-- The same games, against each person.
CREATE TABLE rivalries (
    player BIGINT NOT NULL,
    rival  BIGINT NOT NULL,
    won    BIGINT NOT NULL,
    drawn  BIGINT NOT NULL,
    lost   BIGINT NOT NULL,
    PRIMARY KEY (player, rival)
);

-- SQLite
CREATE TABLE follows (
    player   INTEGER NOT NULL,
    followed INTEGER NOT NULL,
    PRIMARY KEY (player, followed)
) STRICT, WITHOUT ROWID;

-- What one player has told another. number is the time, raised to be unique for its recipient.
CREATE TABLE messages (
    recipient INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    sender    INTEGER NOT NULL,
    body      TEXT NOT NULL,
    is_read   INTEGER NOT NULL,
    PRIMARY KEY (recipient, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX messages_by_sender ON messages (sender, number);
CREATE INDEX messages_by_age ON messages (number);

-- PostgreSQL
CREATE TABLE follows (
    player   BIGINT NOT NULL,
    followed BIGINT NOT NULL,
    PRIMARY KEY (player, followed)
);

-- What one player has told another. number is the time, raised to be unique for its recipient.
CREATE TABLE messages (
    recipient BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    sender    BIGINT NOT NULL,
    body      TEXT COLLATE "C" NOT NULL,
    is_read   BIGINT NOT NULL,
    PRIMARY KEY (recipient, number)
);
CREATE INDEX messages_by_sender ON messages (sender, number);
CREATE INDEX messages_by_age ON messages (number);

-- SQLite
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

-- PostgreSQL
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

-- SQLite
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

-- PostgreSQL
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

-- SQLite
-- What players have reported to the operators.
CREATE TABLE reports (
    id   TEXT PRIMARY KEY,
    at   INTEGER NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX reports_by_age ON reports (at);

-- The token buckets that all nodes share, each as the time by which it is full again.
CREATE TABLE buckets (
    name    TEXT PRIMARY KEY,
    full_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- PostgreSQL
-- What players have reported to the operators.
CREATE TABLE reports (
    id   TEXT COLLATE "C" PRIMARY KEY,
    at   BIGINT NOT NULL,
    body TEXT COLLATE "C" NOT NULL
);
CREATE INDEX reports_by_age ON reports (at);

-- The token buckets that all nodes share, each as the time by which it is full again.
CREATE TABLE buckets (
    name    TEXT COLLATE "C" PRIMARY KEY,
    full_at BIGINT NOT NULL
);

