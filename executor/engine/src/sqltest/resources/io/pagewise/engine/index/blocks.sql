SELECT setseed(0.18);
CREATE TABLE log (id int, at timestamptz, name text, a int, b int, tags text[], numbers int[], doc jsonb, paths jsonb)
WITH (autovacuum_enabled = off);
CREATE PROCEDURE fill(first int, last int) BEGIN ATOMIC
  INSERT INTO log SELECT id,
    CASE WHEN id NOT BETWEEN 9000 AND 9900 AND id % 50 > 0 THEN timestamptz '2025-01-01Z' + id * interval '1 min' END,
    'n' || to_char(id, 'FM000000'), floor(random() * 20000), floor(random() * 20000),
    CASE WHEN id % 41 = 0 THEN '{}' WHEN id % 43 > 0 THEN ARRAY['all', 'é' || id % 3000, 'T' || id / 7, NULL] END,
    ARRAY[id % 5000, -id / 100], doc, doc
  FROM generate_series(first, last) id, LATERAL (SELECT CASE id % 1000
    WHEN 1 THEN '"alone"' WHEN 2 THEN '[1.50, "alone", [null]]' WHEN 3 THEN NULL WHEN 4 THEN '{"e": {}, "z": 0.00}'
    WHEN 5 THEN jsonb_build_object(repeat('ké', 70), repeat('v', 200), 'big', 1e70, 'small', -0.00012)
    ELSE jsonb_build_object('n', id % 4000 * 100, 'k' || id % 2000, id % 2 = 0, 'in', jsonb_build_array(jsonb_build_object('s', 's' || id % 2500))) END) d (doc);
END;
CALL fill(1, 20000);
CREATE INDEX log_brin ON log USING brin (at, name) WITH (pages_per_range = 2);
CREATE INDEX log_a ON log (a);
CREATE INDEX log_b ON log (b DESC);
CREATE INDEX log_arrays ON log USING gin (tags, numbers);
CREATE INDEX log_doc ON log USING gin (doc);
CREATE INDEX log_paths ON log USING gin (paths jsonb_path_ops);
CALL fill(20001, 40000);
DELETE FROM log WHERE id BETWEEN 15000 AND 17000;
VACUUM ANALYZE log;
-- These are in pending lists, and in ranges that have grown or have no summary.
CALL fill(40001, 43000);
UPDATE log SET tags = '{late}', at = '2030-01-01Z', a = -1 WHERE id % 5000 = 77;

CREATE TABLE part (LIKE log) PARTITION BY RANGE (id);
CREATE TABLE part_1 PARTITION OF part FOR VALUES FROM (0) TO (10000);
CREATE TABLE part_2 PARTITION OF part DEFAULT;
INSERT INTO part SELECT * FROM log WHERE id < 22000 ORDER BY id;
CREATE INDEX ON part USING brin (at) WITH (pages_per_range = 4);
CREATE INDEX ON part USING gin (tags);
ANALYZE part;
