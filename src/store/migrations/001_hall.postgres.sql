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
