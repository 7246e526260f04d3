CREATE ROLE guest LOGIN;
CREATE TABLE stored (id int, small int2, body text, packed text, amount numeric);
SELECT 'ALTER TABLE stored ALTER packed SET COMPRESSION lz4' FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals) \gexec
INSERT INTO stored VALUES (1, 1, 'short', NULL, 1.5), (2, NULL, repeat('ab', 200), repeat('xy', 9000), NULL),
  (3, 3, (SELECT string_agg(md5(i::text), '') FROM generate_series(1, 900) i), (SELECT string_agg(i / 9 || md5((i / 9)::text), '') FROM generate_series(1, 9000) i), 0),
  (4, 4, repeat('z', 900000), '', 'NaN');
CREATE TABLE parts (id int PRIMARY KEY, label text DEFAULT 'x' CHECK (label <> '')) PARTITION BY RANGE (id);
CREATE TABLE low (label text CONSTRAINT parts_label_check CHECK (label <> ''), id int NOT NULL);
ALTER TABLE parts ATTACH PARTITION low FOR VALUES FROM (0) TO (10);
INSERT INTO parts VALUES (1, 'one');
SELECT $$CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)$$
FROM pg_collation WHERE collname = 'und-x-icu' \gexec
CREATE VIEW named AS SELECT id, body::varchar(3), '{}'::json AS doc FROM stored WHERE amount > 1;
CREATE VIEW marked AS SELECT xmlelement(NAME a, xmlattributes(id AS n), small)::text AS element, k
  FROM stored, XMLTABLE('/a' PASSING '<a k="1"/>' COLUMNS k int PATH '@k');
CREATE PUBLICATION everything FOR ALL TABLES;
CREATE PUBLICATION roots FOR TABLE parts WITH (publish_via_partition_root);
SELECT lo_from_bytea(1001, convert_to(body, 'UTF8')) FROM stored WHERE id = 3;
SELECT lo_create(1002), lo_put(1002, 9000, 'after a hole'), lo_put(1001, 2040, 'changed twice'), lo_create(1003);
GRANT SELECT ON LARGE OBJECT 1002 TO guest;
BEGIN;
INSERT INTO parts VALUES (2, 'aborted');
ROLLBACK;
BEGIN;
CREATE TABLE pending (id int);
PREPARE TRANSACTION 'left open';
INSERT INTO parts VALUES (3, 'three');
