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
