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
