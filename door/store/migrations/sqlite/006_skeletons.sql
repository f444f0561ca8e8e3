-- What each name looks like, as written and in lower case. Older accounts get theirs at the next sign-up.
-- They aren't unique, as look-alikes among those accounts stay.

ALTER TABLE accounts ADD COLUMN skeleton TEXT;
ALTER TABLE accounts ADD COLUMN lower_skeleton TEXT;
CREATE INDEX accounts_by_skeleton ON accounts (skeleton);
CREATE INDEX accounts_by_lower_skeleton ON accounts (lower_skeleton);
