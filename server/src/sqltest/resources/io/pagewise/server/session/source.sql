SELECT id, pg_column_size(body), pg_column_size(packed), pg_column_size(amount), pg_column_size(s), pg_column_compression(body), pg_column_compression(packed) FROM stored s
SELECT pg_column_size(p.*), pg_column_size(label) FROM parts p
SELECT pg_column_size(label) FROM stored LEFT JOIN parts USING (id)
SELECT relname, pg_filenode_relation(reltablespace, pg_relation_filenode(oid)), pg_filenode_relation(0, 5) FROM pg_class WHERE relname IN ('low', 'pg_class', 'pg_authid')
SELECT pg_describe_object(classid, objid, objsubid), pg_describe_object(refclassid, refobjid, refobjsubid) FROM pg_depend WHERE objid > 12000
SELECT * FROM pg_publication_tables
SELECT * FROM pg_prepared_xacts
SELECT name, installed_version, comment FROM pg_available_extensions WHERE installed_version IS NOT NULL
SELECT xmin, xmax, cmin, age(xmin), age('2'::xid), mxid_age('1'), pg_xact_status(xmin::text::xid8) FROM parts
SELECT pg_current_snapshot(), txid_current_snapshot(), pg_current_xact_id_if_assigned()
SELECT txid_status(txid_snapshot_xmax(txid_current_snapshot()) - back), txid_status(2), txid_status(3) FROM generate_series(1, 4) back
! SELECT txid_status(4000000)
SELECT pg_control_version, catalog_version_no, system_identifier, i.*, r.* FROM pg_control_system(), pg_control_init() i, pg_control_recovery() r
SELECT * FROM pg_control_checkpoint()
SELECT (SELECT count(*) FROM pg_stat_replication), (SELECT count(*) FROM pg_stat_subscription), (SELECT count(*) FROM pg_stat_progress_create_index), (SELECT count(*) FROM pg_stat_replication_slots), (SELECT count(*) FROM pg_replication_origin_status)
SELECT md5(lo_get(1001)), lo_get(1001, 2030, 40), lo_get(1001, 28790, 99), lo_get(1001, 99999, 1), lo_get(1002), lo_get(1002, 100, 3), lo_get(1003)
! SELECT lo_get(5)
BEGIN
SELECT lo_open(1001, 262144)
SELECT lo_lseek(0, -5, 2), loread(0, 99), lo_tell64(0)
COMMIT
! SELECT loread(0, 1)
SELECT name, setting, unit, vartype FROM pg_settings WHERE name ~ '^(autovacuum|vacuum_cost|checkpoint|archive|wal_s|wal_buffers|data_checksums|segment_size|log_line|primary_conn)'
SHOW checkpoint_timeout
SET vacuum_cost_delay = 1.5
SHOW vacuum_cost_delay
! SET checkpoint_timeout = 60
TABLE marked
SELECT pg_get_viewdef('marked'::regclass)
SET quote_all_identifiers = on
SELECT pg_get_viewdef('named'::regclass), pg_get_indexdef('parts_pkey'::regclass), quote_ident('a'), 'low'::regclass, 'text[]'::regtype, format_type(25, -1), 'lower(text)'::regprocedure
! SET TRANSACTION SNAPSHOT '00000001-00000001-1'
SET ROLE guest
SELECT length(lo_get(1002)), (SELECT count(*) FROM pg_settings WHERE name = 'primary_conninfo')
! SELECT lo_get(1001)
! SHOW primary_conninfo
! SELECT current_setting('primary_conninfo', true)
! SET log_min_messages = debug1
