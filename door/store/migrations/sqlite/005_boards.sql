-- The accounts of bulletin boards' callers. Their password_hash is empty.

CREATE TABLE board_accounts (
    player INTEGER PRIMARY KEY REFERENCES accounts (id),
    board TEXT NOT NULL,
    user_number BIGINT,
    alias_key TEXT NOT NULL,
    real_name_hash TEXT NOT NULL,
    -- What other callers type for the latest alias, and for the account's name.
    alias_spelling TEXT NOT NULL,
    name_spelling TEXT NOT NULL,
    sysop_by_level BOOLEAN NOT NULL,
    UNIQUE (board, user_number)
);
CREATE INDEX board_accounts_by_alias ON board_accounts (board, alias_key);
CREATE INDEX board_accounts_by_alias_spelling ON board_accounts (alias_spelling);
CREATE INDEX board_accounts_by_name_spelling ON board_accounts (name_spelling);
