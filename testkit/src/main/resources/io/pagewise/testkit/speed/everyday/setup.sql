-- An application's tables: NULLs, jsonb, arrays, collated text, and rows that were updated.
SELECT setseed(0.1);
CREATE TABLE users AS
SELECT n::int8 AS id,
  initcap(left(md5((n % 50000)::text), 8) || ' ' || left(md5(n::text), 9)) COLLATE "en-US-x-icu" AS name,
  (ARRAY['DE', 'US', 'FR', 'JP', 'BR'])[1 + n % 5] COLLATE "en-US-x-icu" AS country
FROM generate_series(1, 200000) n;

CREATE TABLE events AS
SELECT n::int8 AS id, (1 + random() * 199999)::int8 AS user_id,
  timestamptz '2024-01-01 00:00+00' + n * interval '17 seconds' AS happened,
  (ARRAY['click', 'view', 'buy', 'login', 'search'])[1 + (random() * 4)::int] COLLATE "en-US-x-icu" AS kind,
  CASE WHEN n % 4 > 0 THEN round((random() * 500)::numeric, 2) END AS amount, 1 + n % 9 AS quantity,
  '/Shop/' || (random() * 300)::int || '/item/' || (random() * 9000)::int || '?ref=' || left(md5(n::text), 6) AS url,
  jsonb_build_object('device', (ARRAY['ios', 'web', 'android'])[1 + n % 3], 'n', n % 100,
    'tags', jsonb_build_array('a' || n % 7, 'b' || n % 11), 'geo', jsonb_build_object('city', 'c' || n % 900)) AS props,
  ARRAY[n % 10, n % 17, n % 29] AS labels
FROM generate_series(1, 1000000) n;

ALTER TABLE users ADD PRIMARY KEY (id);
ALTER TABLE events ADD PRIMARY KEY (id);
UPDATE events SET quantity = 1 WHERE id % 50 = 0;
ANALYZE;
