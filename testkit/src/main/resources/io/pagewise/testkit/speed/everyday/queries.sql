-- name: Totals by day
SELECT date_trunc('day', happened), count(*), sum(amount) FROM events GROUP BY 1;
-- name: Distinct users by day
SELECT happened::date, count(DISTINCT user_id) FROM events GROUP BY 1;
-- name: Join and group
SELECT country, count(*), sum(amount) FROM events e JOIN users u ON u.id = e.user_id WHERE kind = 'buy' GROUP BY 1;
-- name: Rounding and casts of `numeric`
SELECT sum(round(amount * 1.075, 1)), sum(amount::int), sum(abs(amount - 250)) FROM events;
-- name: Division of `numeric`
SELECT sum(amount / quantity) FROM events;
-- name: Standard deviation
SELECT kind, stddev(amount) FROM events GROUP BY 1;
-- name: ILIKE
SELECT count(*) FROM events WHERE url ILIKE '%shop/12/%';
-- name: Regular expression
SELECT substring(url FROM '/Shop/([0-9]+)'), count(*) FROM events GROUP BY 1;
-- name: Group by a `jsonb` member
SELECT props ->> 'device', count(*) FROM events GROUP BY 1;
-- name: Filter on `jsonb` paths
SELECT count(*) FROM events WHERE props ? 'geo' AND props #>> '{tags,0}' = 'a3';
-- name: Expand a `jsonb` array
SELECT tag, count(*) FROM events, jsonb_array_elements_text(props -> 'tags') tag GROUP BY 1;
-- name: Build `jsonb`
SELECT sum(length(to_jsonb(u)::text)) FROM users u;
-- name: Array overlap
SELECT count(*) FROM events WHERE labels && ARRAY[3, 4];
-- name: Collect arrays
SELECT max(cardinality(ids)) FROM (SELECT array_agg(id) AS ids FROM events GROUP BY user_id % 1000) s;
-- name: Sort by collated text
SELECT name FROM users ORDER BY name OFFSET 150000 LIMIT 3;
-- name: Rank within collated groups
SELECT count(*) FROM (SELECT rank() OVER (PARTITION BY kind ORDER BY amount) AS place FROM events) s WHERE place <= 3;
