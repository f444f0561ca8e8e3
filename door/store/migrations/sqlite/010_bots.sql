-- A bot is an account with an owner, and no password. Only its token's SHA-256 is kept, until that is revoked.
CREATE TABLE bots (
    player INTEGER PRIMARY KEY REFERENCES accounts (id),
    owner INTEGER NOT NULL REFERENCES accounts (id),
    token_hash TEXT UNIQUE
);
CREATE INDEX bots_by_owner ON bots (owner);
