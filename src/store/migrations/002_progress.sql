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
