-- A table that has an invite code is private.
ALTER TABLE tables ADD COLUMN code TEXT;
CREATE UNIQUE INDEX tables_by_code ON tables (code) WHERE code IS NOT NULL;

-- A guest has an account that no name finds, with no password and no chips.
CREATE TABLE guests (
    player BIGINT PRIMARY KEY REFERENCES accounts (id),
    table_id BIGINT NOT NULL REFERENCES tables (id),
    code_hash TEXT NOT NULL UNIQUE,
    address TEXT NOT NULL,
    created_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX guests_by_address ON guests (address, created_at);

ALTER TABLE logins ADD COLUMN guest BOOLEAN NOT NULL DEFAULT FALSE;
