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
-- name: Left join to each document's elements
SELECT tag, count(*) FROM events LEFT JOIN LATERAL jsonb_array_elements_text(props -> 'tags') tag ON tag LIKE 'b%' WHERE id <= 300000 GROUP BY 1;
-- name: Subquery over each array
SELECT sum((SELECT max(label) FROM unnest(labels || id::int) label WHERE label % 2 = 0)) FROM events WHERE id <= 300000;
-- name: Members of each document
SELECT key, count(value) FROM events, jsonb_each_text(props) WHERE id <= 300000 GROUP BY 1;
-- name: `JSON_TABLE`
SELECT city, sum(n) FROM events, JSON_TABLE(props, '$' COLUMNS (n int, city text PATH '$.geo.city')) t WHERE id <= 300000 GROUP BY 1;
-- name: Join on `= ANY`
SELECT country, count(*) FROM events e JOIN users u ON u.id = ANY (ARRAY[e.user_id, e.quantity]) WHERE e.id <= 50000 GROUP BY 1;
-- name: Join on a range
SELECT count(amount) FROM users u JOIN events e ON e.id BETWEEN u.id * 5 AND u.id * 5 + 2 WHERE u.id <= 50000;
-- name: Moving average of `numeric`
SELECT max(mean) FROM (SELECT avg(amount) OVER (ORDER BY id ROWS 30 PRECEDING) AS mean FROM events) s;
-- name: Percentile of intervals
SELECT percentile_cont(0.9) WITHIN GROUP (ORDER BY quantity * (happened - '2024-01-01')) FROM events;
