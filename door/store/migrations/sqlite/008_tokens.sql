-- What lets a browser back in without the password. Only a token's SHA-256 is kept.
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    player INTEGER NOT NULL REFERENCES accounts (id),
    expires_at REAL NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player);
CREATE INDEX tokens_by_expiry ON tokens (expires_at);
