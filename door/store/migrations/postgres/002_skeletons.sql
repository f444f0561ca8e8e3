ALTER TABLE accounts ADD COLUMN skeleton TEXT COLLATE "C", ADD COLUMN lower_skeleton TEXT COLLATE "C";
CREATE INDEX accounts_by_skeleton ON accounts (skeleton);
CREATE INDEX accounts_by_lower_skeleton ON accounts (lower_skeleton);
