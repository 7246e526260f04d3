-- Triggers log every change to the tables that exist so far, and to those that audit() is given.
CREATE TABLE log (id bigserial, xid bigint DEFAULT txid_current(), tbl text, op text, old jsonb, new jsonb);

CREATE FUNCTION log_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO log (tbl, op, old, new) VALUES (TG_TABLE_NAME, TG_OP, to_jsonb(OLD), to_jsonb(NEW));
    RETURN NULL;
END $$;

CREATE FUNCTION audit(tbl regclass) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE TRIGGER rows AFTER INSERT OR UPDATE OR DELETE ON %s FOR EACH ROW EXECUTE FUNCTION log_change()', tbl);
    EXECUTE format('CREATE TRIGGER whole AFTER TRUNCATE ON %s EXECUTE FUNCTION log_change()', tbl);
END $$;

SELECT audit(oid) FROM pg_class
WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relpersistence = 'p' AND relname <> 'log';
