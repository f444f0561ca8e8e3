-- One JSON value for each topic, such as the screen or video poker.
CREATE TABLE preferences (
    player INTEGER NOT NULL REFERENCES accounts (id),
    topic TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (player, topic)
) WITHOUT ROWID;
