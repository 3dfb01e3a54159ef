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
