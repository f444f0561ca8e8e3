-- What sysops have done and decided, and callers' SSH keys.

CREATE TABLE deeds (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    actor TEXT NOT NULL,
    text TEXT NOT NULL
);

-- The target is an account's name, or else an address or network and there is no player.
CREATE TABLE sanctions (
    kind TEXT NOT NULL CHECK (kind IN ('ban', 'mute')),
    target TEXT NOT NULL,
    player INTEGER REFERENCES accounts (id),
    ends_at REAL,
    reason TEXT NOT NULL,
    actor TEXT NOT NULL,
    PRIMARY KEY (kind, target)
) WITHOUT ROWID;

-- Set with CONFIG, and kept as typed.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE bulletins (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE ssh_keys (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES accounts (id),
    fingerprint TEXT NOT NULL,
    algorithm TEXT NOT NULL,
    comment TEXT NOT NULL,
    UNIQUE (player, fingerprint)
);
