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
