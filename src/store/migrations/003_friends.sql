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
