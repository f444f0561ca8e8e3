-- Ids are never reused, so a new channel can't inherit the lines of an old one with its name.
CREATE TABLE channels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    creator INTEGER REFERENCES accounts (id),
    invite_only BOOLEAN NOT NULL DEFAULT FALSE,
    topic TEXT NOT NULL DEFAULT ''
);
CREATE INDEX channels_by_creator ON channels (creator);
INSERT INTO channels (id, name) VALUES (1, '#main');

CREATE TABLE invitations (
    channel INTEGER NOT NULL REFERENCES channels (id),
    player INTEGER NOT NULL REFERENCES accounts (id),
    PRIMARY KEY (channel, player)
) WITHOUT ROWID;
CREATE INDEX invitations_by_player ON invitations (player);

-- A row from the first login on. Each login resets channel and away.
CREATE TABLE profiles (
    player INTEGER PRIMARY KEY,
    bio TEXT NOT NULL DEFAULT '',
    away TEXT,
    channel INTEGER NOT NULL DEFAULT 1,
    active_at REAL NOT NULL
);

CREATE TABLE ignores (
    player INTEGER NOT NULL REFERENCES accounts (id),
    ignored INTEGER NOT NULL REFERENCES accounts (id),
    PRIMARY KEY (player, ignored)
) WITHOUT ROWID;

-- A whisper is kept only until it is shown.
CREATE TABLE whispers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    recipient INTEGER NOT NULL REFERENCES accounts (id),
    sender INTEGER NOT NULL REFERENCES accounts (id),
    at REAL NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX whispers_by_recipient ON whispers (recipient, id);
