-- What the transfers of pruned practice hands came to, for each purse.
CREATE TABLE pruned_chips (
    table_id BIGINT NOT NULL,
    owner BIGINT NOT NULL,
    chips BIGINT NOT NULL,
    PRIMARY KEY (table_id, owner)
);

CREATE FUNCTION refuse_unless_practice() RETURNS trigger LANGUAGE plpgsql SET search_path = pokerdoor AS $$
BEGIN
    IF NOT EXISTS (
        SELECT FROM hands h JOIN tables t ON t.id = h.table_id
        WHERE h.id = OLD.hand_id AND t.practice AND t.code IS NULL AND t.id < 1000000000000 -- no tournament's
    ) THEN
        RAISE EXCEPTION 'transfers are immutable';
    END IF;
    RETURN OLD;
END $$;
DROP TRIGGER transfers_never_change ON transfers;
CREATE TRIGGER transfers_never_change BEFORE UPDATE OR TRUNCATE ON transfers
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER transfers_never_go BEFORE DELETE ON transfers
    FOR EACH ROW EXECUTE FUNCTION refuse_unless_practice();
