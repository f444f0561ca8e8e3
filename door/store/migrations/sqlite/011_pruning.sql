-- What the transfers of pruned practice hands came to, for each purse.
CREATE TABLE pruned_chips (
    table_id INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    PRIMARY KEY (table_id, owner)
) WITHOUT ROWID;

DROP TRIGGER transfers_never_go;
CREATE TRIGGER transfers_never_go BEFORE DELETE ON transfers
WHEN NOT EXISTS (
    SELECT 1 FROM hands h JOIN tables t ON t.id = h.table_id
    WHERE h.id = old.hand_id AND t.practice AND t.code IS NULL AND t.id < 1000000000000 -- no tournament's
)
BEGIN
    SELECT RAISE(ABORT, 'transfers are immutable');
END;
