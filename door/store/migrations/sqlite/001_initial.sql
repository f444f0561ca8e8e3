-- Times are seconds since the epoch. state, review, setup, move and events hold JSON.

CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    value INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    sysop BOOLEAN NOT NULL,
    address TEXT NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX accounts_by_address ON accounts (address, created_at);
CREATE INDEX accounts_of_sysops ON accounts (id) WHERE sysop;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY CHECK (id > 0),
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    practice BOOLEAN NOT NULL,
    version INTEGER NOT NULL,
    due_at REAL,
    closed BOOLEAN NOT NULL,
    review TEXT,
    state TEXT NOT NULL
);
CREATE UNIQUE INDEX tables_by_number ON tables (number) WHERE NOT closed;
CREATE INDEX tables_by_deadline ON tables (due_at) WHERE NOT closed AND due_at IS NOT NULL;

CREATE TABLE members (
    table_id INTEGER NOT NULL REFERENCES tables (id),
    player INTEGER NOT NULL,
    PRIMARY KEY (table_id, player)
) WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player);

CREATE TABLE hands (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables (id),
    status TEXT NOT NULL DEFAULT 'playing' CHECK (status IN ('playing', 'settled', 'void')),
    started_at REAL NOT NULL,
    ended_at REAL,
    setup TEXT NOT NULL,
    checksum TEXT NOT NULL DEFAULT '',
    review TEXT,
    note TEXT NOT NULL DEFAULT ''
);
CREATE INDEX hands_by_status ON hands (status, id);
CREATE INDEX hands_in_play ON hands (table_id, status) WHERE status = 'playing';

CREATE TABLE hand_players (
    hand_id INTEGER NOT NULL REFERENCES hands (id),
    player INTEGER NOT NULL,
    opening_stack INTEGER NOT NULL,
    PRIMARY KEY (hand_id, player)
) WITHOUT ROWID;
CREATE INDEX hands_by_player ON hand_players (player, hand_id);

CREATE TABLE hand_log (
    hand_id INTEGER NOT NULL REFERENCES hands (id),
    seq INTEGER NOT NULL,
    at REAL NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (hand_id, seq)
) WITHOUT ROWID;

-- The running sum of the transfers. Table 0 holds the wallets, and an empty stack has no row.
CREATE TABLE balances (
    table_id INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    chips INTEGER NOT NULL CHECK (typeof(chips) = 'integer'), -- an overflow would become a float
    PRIMARY KEY (table_id, owner),
    CONSTRAINT no_overdraft CHECK (chips >= 0 OR (table_id = 0 AND owner BETWEEN -2 AND 0))
) WITHOUT ROWID;
CREATE INDEX balances_by_owner ON balances (owner);

CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    source_owner INTEGER NOT NULL,
    source_table INTEGER NOT NULL,
    target_owner INTEGER NOT NULL,
    target_table INTEGER NOT NULL,
    chips INTEGER NOT NULL CHECK (chips > 0),
    reason TEXT NOT NULL,
    hand_id INTEGER REFERENCES hands (id)
);
CREATE INDEX transfers_by_hand ON transfers (hand_id) WHERE hand_id IS NOT NULL;
CREATE TRIGGER transfers_never_change BEFORE UPDATE ON transfers
BEGIN
    SELECT RAISE(ABORT, 'transfers are immutable');
END;
CREATE TRIGGER transfers_never_go BEFORE DELETE ON transfers
BEGIN
    SELECT RAISE(ABORT, 'transfers are immutable');
END;

CREATE TABLE top_ups (
    player INTEGER NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (player, day)
) WITHOUT ROWID;

CREATE TABLE tallies (
    owner INTEGER NOT NULL,
    name TEXT NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (owner, name)
) WITHOUT ROWID;
CREATE INDEX tallies_by_rank ON tallies (name, value DESC, owner);

-- A table's stream has no row here: its head is the table's version.
CREATE TABLE streams (
    name TEXT PRIMARY KEY,
    head INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE posts (
    stream TEXT NOT NULL,
    seq INTEGER NOT NULL,
    at REAL NOT NULL,
    action_id TEXT, -- of the table change that made the post
    events TEXT NOT NULL,
    PRIMARY KEY (stream, seq)
);
CREATE INDEX posts_by_age ON posts (at);

CREATE TABLE nodes (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    beat_at REAL NOT NULL
);

-- No foreign key to nodes: a node that was retired while paused may still log a caller in.
CREATE TABLE logins (
    player INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    node_id INTEGER NOT NULL,
    node_name TEXT NOT NULL,
    token TEXT NOT NULL,
    transport TEXT NOT NULL,
    address TEXT NOT NULL,
    since REAL NOT NULL
);

-- SQLite's stand-in for NOTIFY: the streams that each of the latest transactions advanced.
CREATE TABLE announcements (
    id INTEGER PRIMARY KEY,
    origin TEXT NOT NULL,
    heads TEXT NOT NULL
);
CREATE TRIGGER announcements_expire AFTER INSERT ON announcements WHEN new.id % 256 = 0
BEGIN
    DELETE FROM announcements WHERE id <= new.id - 2048;
END;
