-- Tables for the scan cases. Run in a database made by `pgbench -i -s 50`.
SELECT setseed(0.5);

CREATE TABLE sample_data AS
SELECT (random() * 5000000)::int AS aid, repeat('a', 1000) AS filler FROM generate_series(1, 100000);

CREATE TABLE narrow AS SELECT generate_series(1, 20000000) AS i;

CREATE TABLE grid AS
SELECT n / 100000 AS a, n / 1000 % 100 * 20 AS b, n / 10 % 100 * 20 AS c, n % 10 * 200 AS d, n AS payload
FROM generate_series(0, 1999999) n;
CREATE INDEX ON grid (a, b, c, d);

VACUUM ANALYZE;
