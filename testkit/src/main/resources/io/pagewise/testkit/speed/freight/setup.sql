-- A carrier's database: bigint keys, enums, a partitioned table of scans, ranges, inet, and jsonb lists.
SELECT setseed(0.61);
CREATE TYPE stage AS ENUM ('booked', 'collected', 'sorted', 'out', 'delivered', 'lost');

CREATE TABLE depot (id int PRIMARY KEY, code char(5) NOT NULL, zone text NOT NULL, region text NOT NULL);
INSERT INTO depot SELECT i, upper(left(md5(i::text), 5)), (ARRAY['Europe/Lisbon', 'America/Chicago', 'Asia/Tokyo'])[1 + i % 3], 'R' || i % 17
FROM generate_series(1, 400) i;

CREATE TABLE shipper (id bigint PRIMARY KEY, company varchar(80) NOT NULL, contact text, signed date NOT NULL, terms jsonb NOT NULL);
INSERT INTO shipper
SELECT i, initcap(translate(left(md5('s' || i), 9), '0123456789', 'aeioulmnrs')) || (ARRAY[' Ltd', ' GmbH', ' & Co'])[1 + i % 3],
  CASE WHEN i % 6 > 0 THEN '+' || 30 + i % 60 || ' ' || lpad((i * 7919 % 9999991)::text, 7, '0') END,
  date '2018-01-01' + (random() * 2500)::int, jsonb_build_object('days', 15 * (1 + i % 4), 'rebate', round(random()::numeric / 10, 3))
FROM generate_series(1::bigint, 50000) i;

CREATE TABLE parcel (
  id bigint PRIMARY KEY, shipper bigint NOT NULL, origin int NOT NULL, tracking text NOT NULL, stage stage NOT NULL,
  booked timestamp NOT NULL, slot tstzrange, kilos real NOT NULL, fee numeric NOT NULL, postcode text, contents jsonb NOT NULL, note text);
INSERT INTO parcel
SELECT i, 1 + floor(50000 * random() ^ 2), 1 + floor(400 * random()), 'PW' || upper(left(md5('p' || i), 12)),
  (enum_range(NULL::stage))[1 + floor(5.05 * random() ^ 0.3)], timestamp '2025-01-01' + i * interval '31 seconds',
  tstzrange(timestamptz '2025-01-03' + i * interval '31 seconds', timestamptz '2025-01-03' + i * interval '31 seconds' + (1 + i % 5) * interval '1 hour'),
  round((30 * random() ^ 3)::numeric, 1) + 0.1, round((3 + 90 * random() ^ 2)::numeric, 2), lpad((floor(99999 * random()))::text, 5, '0'),
  (SELECT jsonb_agg(jsonb_build_object('sku', 'K' || (i * k) % 900, 'units', 1 + (i + k) % 4)) FROM generate_series(1, 1 + i % 3) k),
  CASE i % 9 WHEN 0 THEN 'Leave with the neighbour at no. ' || i % 90 WHEN 1 THEN 'FRAGILE, call first' END
FROM generate_series(1::bigint, 1000000) i;
CREATE INDEX ON parcel (shipper, booked);
CREATE UNIQUE INDEX ON parcel (tracking);

CREATE TABLE scan (parcel bigint NOT NULL, depot int NOT NULL, at timestamptz NOT NULL, device inet NOT NULL, celsius float8, ok bool NOT NULL)
PARTITION BY RANGE (at);
SELECT format('CREATE TABLE scan_%s PARTITION OF scan FOR VALUES FROM (%L) TO (%L)', to_char(m, 'YYMM'), m, m + interval '1 month')
FROM generate_series(timestamptz '2025-01-01', '2026-01-01', '1 month') m \gexec
INSERT INTO scan
SELECT p, 1 + floor(400 * random()), timestamptz '2025-01-01' + p * interval '31 seconds' + k * interval '9 hours' + random() * interval '8 hours',
  inet '10.0.0.0' + floor(60000 * random())::int, CASE WHEN p % 4 = 0 THEN round((2 + 9 * random())::numeric, 2) END, random() > 0.02
FROM generate_series(1, 1000000) p, generate_series(0, 1 + p % 2) k;
CREATE INDEX ON scan (parcel);
VACUUM ANALYZE;

UPDATE parcel SET stage = 'delivered' WHERE stage = 'out' AND id % 2 = 0;
DELETE FROM scan WHERE parcel % 97 = 0;
ANALYZE;
