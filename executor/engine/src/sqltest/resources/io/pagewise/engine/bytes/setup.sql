SELECT setseed(0.18);
CREATE FUNCTION one_of(VARIADIC choices text[]) RETURNS text VOLATILE
  RETURN choices[1 + floor(random() * cardinality(choices))::int];
CREATE FUNCTION some_text() RETURNS text VOLATILE RETURN one_of(
  '', 'a', 'b', 'Ab', 'a b', ' pad ', 'é', 'ÀÉß', 'İı', '日本', '😀', 'x,y,,z', 'NULL', '{a}', 'q"q', 'back\slash',
  E'line\nfeed', E'\x01', '%', '_', '12', '-7', ' 3 ', '1.50', '1e3', '+4', '007', '2147483648', 'NaN', repeat('long', 40));
CREATE FUNCTION some_number() RETURNS numeric VOLATILE RETURN one_of(
  '0', '1', '1.0', '-1', '2', '2.5', '-0.5', '0.00', '10000', '0.0001', '3.14159', '99999999.99', '2147483647.5',
  '9223372036854775807', '123456789012345678901234567890.5', '1e-30', '1e40')::numeric;
CREATE FUNCTION some_json(depth int) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  kind int := floor(random() * CASE WHEN depth = 0 THEN 5 ELSE 12 END);
  size int := floor(random() * CASE WHEN random() < 0.03 THEN 70 ELSE 5 END);
BEGIN
  RETURN CASE
    WHEN kind = 0 THEN one_of('null', 'true', 'false')::jsonb
    WHEN kind < 3 THEN to_jsonb(some_number())
    WHEN kind < 5 THEN to_jsonb(some_text())
    WHEN kind < 8 THEN (SELECT coalesce(jsonb_agg(some_json(depth - 1)), '[]') FROM generate_series(1, size))
    ELSE (SELECT coalesce(jsonb_object_agg(CASE WHEN n < 5 THEN one_of('a', 'b', 'cc', 'é', '') ELSE 'k' || n END,
      some_json(depth - 1)), '{}') FROM generate_series(1, size) n) END;
END $$;

CREATE TABLE sample AS SELECT id, id % 37 AS grp,
  CASE WHEN id % 19 > 0 THEN some_json(3) END AS j,
  some_json(1) AS k,
  CASE WHEN id % 23 > 0 THEN some_text() || one_of('', '', some_text()) END AS t,
  some_text() AS u,
  CASE WHEN id % 29 > 0 THEN some_number() END AS n,
  CASE WHEN id % 31 > 0 THEN floor(random() * 9)::int - 4 END AS i,
  CASE WHEN id % 97 = 0 THEN one_of('{{a,b},{é,NULL}}', '[0:1]={a,b}')::text[] WHEN id % 13 > 0 THEN
    ARRAY(SELECT nullif(some_text(), '_') FROM generate_series(1, id % 6)) END AS words,
  ARRAY(SELECT nullif(floor(random() * 6)::int, 5) FROM generate_series(1, id % 5)) AS numbers,
  CASE WHEN id % 11 = 0 THEN one_of(NULL, 'infinity', '-infinity', '0044-03-15 BC', '12000-01-01', '1883-11-18 17:00Z',
      '2024-03-10 07:00Z', '2024-03-10 02:30Z', '2024-11-03 05:30Z', '2024-11-03 01:30Z', '2018-11-04 03:10Z', '1999-12-31 23:59:59.999999Z')::timestamptz
    ELSE timestamptz '1960-01-01Z' + random() * interval '30000 days' END AS at,
  md5(id::text)::uuid AS uid
FROM generate_series(1, 1500) id;
-- Compressed, and kept out of line.
UPDATE sample SET t = repeat(t, 3000), j = jsonb_build_object('a', j, 'b', repeat('wide', 3000)), words = array_fill(u, ARRAY[900])
WHERE id % 211 = 0;
UPDATE sample SET j = jsonb_build_array(j, (SELECT string_agg(md5(n::text), '') FROM generate_series(1, 400) n)) WHERE id % 307 = 0;
ALTER TABLE sample ADD local timestamp, ADD span interval;
UPDATE sample SET local = at AT TIME ZONE 'UTC', span = make_interval(0, i, 0, grp - 9, 0, 0, (random() - 0.5) * 1e6);
VACUUM FULL ANALYZE sample;
