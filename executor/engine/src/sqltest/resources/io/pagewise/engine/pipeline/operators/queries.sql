-- name: totals
SELECT count(*), count(bucket), sum(id), sum(wide), avg(wide), sum(price), avg(price), sum(ragged), avg(ragged),
       sum(ratio), avg(ratio), min(label), max(label), min(day), max(wide), min(ratio), max(price) FROM facts;
-- name: totals of no rows
SELECT count(*), count(id), sum(id), avg(price), min(label), stddev(id), array_agg(id), count(DISTINCT id) FROM nothing;
-- name: few groups
SELECT flag, small, count(*), count(label), sum(price), avg(price), sum(ragged), sum(wide), avg(id), sum(ratio),
       min(label), max(label), max(day), stddev(price), bool_or(id = 77), every(bucket > 0) FROM facts GROUP BY flag, small;
-- name: sums that outgrow a word
SELECT small, sum(wide * 1.5), sum(abs(wide)), sum(price * 100000000000), sum(price / 7), sum(abs(wide) / 1000 * 1.0)
FROM facts GROUP BY small;
-- name: total that outgrows a word
SELECT sum(abs(wide)), sum(-abs(wide)), sum(price * 1000000000000), sum(9223372036854775807 - id) FROM facts;
-- name: sums of edge values
SELECT id % 3, sum(n), avg(n), sum(b), avg(b), sum(f), avg(f), sum(r), sum(i), min(t), max(t), min(f), max(f), min(c), max(n)
FROM edges GROUP BY 1;
-- name: sum across scales
SELECT sum(n), avg(n) FROM edges WHERE id IN (1, 2, 8, 9, 10, 11);
-- name: extremes that tie
SELECT min(n), max(n), min(f), max(f), min(i), max(i) FROM edges WHERE id <= 2;
-- name: float overflow
-- error: 22003
SELECT sum(1e308::float8 * sign(id)) FROM edges;
-- name: filters
SELECT flag, count(*) FILTER (WHERE small = 1), sum(price) FILTER (WHERE bucket > 900), avg(ragged) FILTER (WHERE bucket > 900),
       max(label) FILTER (WHERE id < 0), count(label) FILTER (WHERE small > 2), var_pop(id) FILTER (WHERE small = 3)
FROM facts GROUP BY flag;
-- name: many groups on an integer
-- plan: Spilled
SELECT count(*), sum(c * scattered), sum(s * c), max(m) FROM
  (SELECT scattered, count(*) c, sum(price) s, min(label) m, avg(ratio) FROM facts GROUP BY scattered) g;
-- name: many groups on wide keys
-- plan: Spilled
SELECT count(*), sum(wide), sum(c * length(label)), sum(v) FROM
  (SELECT wide, label, ragged, count(*) c, var_pop(id) v FROM facts GROUP BY 1, 2, 3) g;
-- name: groups that arrive in key order
SELECT count(*), sum(c * k), sum(s * c), max(m) FROM
  (SELECT id / 7 AS k, count(*) c, sum(price) s, max(label) m FROM facts GROUP BY 1) g;
-- name: groups that arrive in key order several times
SELECT count(*), sum(c * k) FROM (SELECT id % 30000 / 3 AS k, count(*) c FROM facts GROUP BY 1) g;
-- name: small keys and then others
SELECT CASE WHEN id < 150000 THEN id % 3 WHEN id % 2 = 0 THEN -(id % 3) ELSE nullif(id % 5, 1) * 100000000 END, count(*), sum(price)
FROM facts GROUP BY 1;
-- name: more groups than a directory keeps
SELECT count(*), sum(c * k), max(c) FROM
  (SELECT scattered::bigint * -4 + x AS k, count(*) c FROM facts, generate_series(0, 4) x GROUP BY 1) g;
-- name: many groups that cannot merge
-- plan: Spilled
SELECT count(*), sum(ascii(md5(ids))) FROM
  (SELECT string_agg(id::text, ',' ORDER BY id DESC) ids FROM facts GROUP BY scattered) g;
-- name: groups by equality, not by bytes
SELECT 'n', count(*) FROM edges GROUP BY n UNION ALL SELECT 'f', count(*) FROM edges GROUP BY f
UNION ALL SELECT 'c', count(*) FROM edges GROUP BY c UNION ALL SELECT 'v', count(*) FROM edges GROUP BY v::bpchar
UNION ALL SELECT 't', count(*) FROM edges GROUP BY t UNION ALL SELECT 'i', count(*) FROM edges GROUP BY i;
-- name: a key whose code is that of NULL
SELECT b, count(*) FROM edges GROUP BY b;
-- name: more keys than digits
SELECT count(*) FROM (SELECT DISTINCT id % 2, id % 3, id % 4, id % 5, id % 6, id % 7, id % 8, id % 9, id % 10, id % 12,
  id % 14, id % 15, id % 18, id % 20, id % 21, id % 24, small, flag FROM facts) d;
-- name: one distinct argument
SELECT flag, count(DISTINCT label), count(*), avg(price), min(DISTINCT label) FROM facts GROUP BY flag;
-- name: several distinct arguments
-- plan: Spilled
SELECT small, count(DISTINCT scattered), sum(DISTINCT bucket), count(DISTINCT ragged), count(*), sum(price) FILTER (WHERE id > 9),
       count(DISTINCT bucket) FILTER (WHERE id % 1000 < 2), stddev(id) FROM facts GROUP BY small;
-- name: distinct totals
SELECT count(DISTINCT wide), avg(DISTINCT price), count(*) FROM facts;
-- name: ordered aggregates
SELECT part, array_agg(id ORDER BY position DESC, id), string_agg(DISTINCT position::text, ' '), count(DISTINCT position),
       array_agg(DISTINCT position ORDER BY position DESC NULLS LAST), json_agg(id ORDER BY -id) FILTER (WHERE id % 9 = 0)::text
FROM series GROUP BY part;
-- name: ordered-set aggregates
SELECT small, percentile_cont(0.3) WITHIN GROUP (ORDER BY ratio), percentile_disc(small / 10.0) WITHIN GROUP (ORDER BY ratio),
       sum(price) FROM facts WHERE id < 30000 GROUP BY small;
-- name: ordered-set aggregates with several orders
SELECT mode() WITHIN GROUP (ORDER BY position), rank(5) WITHIN GROUP (ORDER BY position DESC),
       percentile_disc(ARRAY[0.1, 0.9]) WITHIN GROUP (ORDER BY id) FROM series;
-- name: hypothetical rank of no rows
SELECT rank(5) WITHIN GROUP (ORDER BY id), percentile_cont(0.5) WITHIN GROUP (ORDER BY id) FROM nothing;
-- name: aggregate of a sorted subquery
SELECT md5(string_agg(label, '')) FROM (SELECT label FROM facts WHERE id % 10 = 0 ORDER BY wide) s;
-- name: grouping sets
SELECT flag, small, grouping(flag, small), count(*), sum(price), count(DISTINCT bucket) FROM facts GROUP BY CUBE (flag, small);

-- name: join on dense keys
-- plan: Spilled
SELECT count(*), sum(a.price * b.id), max(a.label || b.label) FROM facts a JOIN facts b ON b.id = a.scattered;
-- name: join on sparse keys
SELECT count(*), sum(a.price - b.price) FROM facts a JOIN facts b ON b.sparse = a.scattered * 7 WHERE b.small = 1;
-- name: join on wide keys
SELECT count(*), sum(a.id), sum(b.ragged) FROM facts a JOIN facts b ON b.wide = a.wide WHERE b.bucket < 800;
-- name: join on text
SELECT count(*), sum(a.id::bigint * b.small) FROM facts a JOIN facts b ON b.label = a.label;
-- name: join on several keys
SELECT count(*), sum(a.id::bigint - b.id) FROM facts a JOIN facts b USING (bucket, small, day);
-- name: join on numerics of other scales
SELECT count(*), sum(a.ragged), sum(b.price) FROM facts a JOIN facts b ON a.ragged = b.price WHERE b.id < 3000;
-- name: join whose rows nearly all have one key
-- plan: Spilled
SELECT count(*), sum(a.price), max(a.label), max(b.label) FROM facts a
FULL JOIN facts b ON a.id = CASE WHEN b.id % 50 = 0 THEN b.id ELSE 1 END;
-- name: joins by equality, not by bytes
SELECT 'n', a.id, b.id FROM edges a JOIN edges b USING (n) UNION ALL SELECT 'f', a.id, b.id FROM edges a JOIN edges b USING (f)
UNION ALL SELECT 'c', a.id, b.id FROM edges a JOIN edges b ON a.c = b.v::bpchar
UNION ALL SELECT 'i', a.id, b.id FROM edges a JOIN edges b USING (i) UNION ALL SELECT 'b', a.id, b.id FROM edges a JOIN edges b USING (b);
-- name: join where NULLs match
SELECT a.id, b.id FROM edges a LEFT JOIN edges b ON a.b IS NOT DISTINCT FROM b.b AND a.c IS NOT DISTINCT FROM b.c;
-- name: left join
SELECT count(*), count(name), sum(length(name)), count(b.bucket) FROM facts f LEFT JOIN buckets b ON b.bucket = f.bucket AND b.small <> f.small;
-- name: left join with long chains
SELECT count(*), count(f.id), sum(f.id), sum(b.pair) FROM buckets b LEFT JOIN facts f ON f.small = b.pair AND f.id % 7 = b.small;
-- name: full join
-- plan: Spilled
SELECT count(*), count(a.id), count(b.id), sum(a.wide), sum(b.price), max(a.label), max(b.label)
FROM facts a FULL JOIN facts b ON nullif(a.scattered, 5) + 100000 = nullif(b.id, 100009) AND a.small <= b.small;
-- name: outer joins with an empty side
SELECT * FROM edges e LEFT JOIN nothing a USING (id) FULL JOIN nothing b ON b.id = e.id;
-- name: outer joins under a filtering join
SELECT count(*), sum(f.id) FROM (facts f FULL JOIN buckets b ON b.bucket = f.bucket) JOIN edges e ON e.id = b.bucket;
-- name: semi joins
SELECT (SELECT count(*) FROM facts f WHERE EXISTS (SELECT FROM buckets b WHERE b.pair = f.bucket)),
       (SELECT count(*) FROM facts f WHERE EXISTS (SELECT FROM buckets b WHERE b.small = f.small AND b.pair > f.bucket AND f.id < 9000)),
       (SELECT count(*) FROM buckets b WHERE EXISTS (SELECT FROM facts f WHERE f.bucket = b.pair)),
       (SELECT count(*) FROM buckets b WHERE EXISTS (SELECT FROM facts f WHERE f.bucket = b.bucket AND f.id < b.pair * 2)),
       (SELECT count(*) FROM facts a WHERE EXISTS (SELECT FROM facts b WHERE b.label = a.label AND b.id > a.id));
-- name: anti joins
SELECT (SELECT count(*) FROM facts f WHERE NOT EXISTS (SELECT FROM buckets b WHERE b.pair = f.bucket)),
       (SELECT count(*) FROM facts f WHERE NOT EXISTS (SELECT FROM buckets b WHERE b.pair = f.bucket AND b.small > f.small)),
       (SELECT count(*) FROM buckets b WHERE NOT EXISTS (SELECT FROM facts f WHERE f.bucket = b.bucket)),
       (SELECT count(*) FROM buckets b WHERE NOT EXISTS (SELECT FROM facts f WHERE f.bucket = b.bucket AND f.id < b.pair * 2)),
       (SELECT count(*) FROM facts a WHERE NOT EXISTS (SELECT FROM facts b WHERE b.label = a.label AND b.id > a.id));
-- name: nested loops
SELECT count(*), count(b.pair), sum(a.pair * b.small) FROM buckets a LEFT JOIN buckets b ON a.bucket > b.bucket + 300;
-- name: cross join without columns
SELECT count(*) FROM links, buckets;
-- name: join of a grouped side
SELECT e.id, g.total FROM (SELECT scattered, sum(price) total FROM facts GROUP BY 1) g JOIN edges e ON e.id = g.scattered;
-- name: join above a limit
SELECT count(*) FROM (SELECT id FROM facts ORDER BY wide LIMIT 100000) f JOIN buckets b ON b.bucket = f.id;
-- name: lateral joins
SELECT b.bucket, top.* FROM buckets b LEFT JOIN LATERAL
  (SELECT id, amount FROM series s WHERE s.position = b.bucket ORDER BY id DESC LIMIT 2) top ON top.id > 90;

-- name: sort by several keys
-- plan: Spilled
SELECT id, label, ragged FROM facts ORDER BY small DESC NULLS LAST, label, ratio DESC, id;
-- name: sort by numerics, for one window partition
-- plan: Spilled
SELECT sum(id * n) FROM (SELECT id, row_number() OVER (ORDER BY ragged NULLS FIRST, price / 7 DESC, wide) n FROM facts) s;
-- name: sort by boxed values
SELECT sum(id * n) FROM (SELECT id, row_number() OVER (ORDER BY ARRAY[small, bucket] DESC, id) n FROM facts WHERE id < 50000) s;
-- name: sort of edge values
SELECT id, rank() OVER (ORDER BY n), rank() OVER (ORDER BY f DESC), rank() OVER (ORDER BY c), rank() OVER (ORDER BY t DESC),
       rank() OVER (ORDER BY i), rank() OVER (ORDER BY b DESC), rank() OVER (ORDER BY v::bpchar) FROM edges;
-- name: top rows
SELECT id, label FROM facts ORDER BY label DESC NULLS LAST, id LIMIT 7 OFFSET 3;
-- name: top rows of sorted input
SELECT id, label FROM facts ORDER BY id DESC LIMIT 3000;
-- name: top rows that spill
SELECT id, label, price FROM facts ORDER BY wide LIMIT 10 OFFSET 150000;
-- name: limit with ties
SELECT small FROM facts ORDER BY small OFFSET 39990 FETCH FIRST 20 ROWS WITH TIES;
-- name: ties that end with a batch
SELECT (id - 1) / 2048 FROM facts ORDER BY 1 FETCH FIRST 2048 ROWS WITH TIES;
-- name: limit of nothing
SELECT 1 / (id - id) FROM facts ORDER BY 1 LIMIT 0;
-- name: negative limit
-- error: 2201W
SELECT id FROM facts ORDER BY 1 LIMIT -1;
-- name: negative offset
-- error: 2201X
SELECT id FROM facts OFFSET -1;
-- name: limit stops a parallel scan
SELECT count(*) FROM (SELECT id FROM facts WHERE id % 50000 = 1 LIMIT 2) s;
-- name: distinct on
SELECT DISTINCT ON (bucket, flag) bucket, flag, id FROM facts ORDER BY bucket, flag, ratio DESC, id;

-- name: windows over many partitions
SELECT sum(a), sum(b), sum(c), sum(length(d)), sum(e) FROM (SELECT row_number() OVER w * id a, sum(price) OVER w b,
  dense_rank() OVER w c, lag(label, 2, 'none') OVER w d, ntile(7) OVER w * id e
  FROM facts WINDOW w AS (PARTITION BY bucket ORDER BY id)) s;
-- name: wide sliding frames
SELECT sum(a), sum(b) FROM (SELECT sum(id) OVER (ORDER BY id ROWS BETWEEN 9000 PRECEDING AND 5000 FOLLOWING) a,
  avg(price) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) b FROM facts WHERE id <= 30000) s;
-- name: ranks
SELECT id, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w,
       lead(amount, position - 5, -1) OVER (PARTITION BY part ORDER BY id), ntile(50) OVER (PARTITION BY part ORDER BY id)
FROM series WINDOW w AS (PARTITION BY part ORDER BY position);
-- name: range over dates
SELECT id, count(*) OVER (ORDER BY day RANGE BETWEEN '3 days' PRECEDING AND '1 day' PRECEDING) FROM facts WHERE id < 4000;
-- name: negative frame offset
-- error: 22013
SELECT sum(id) OVER (ORDER BY id ROWS -1 PRECEDING) FROM series;
-- name: null frame offset
-- error: 22004
SELECT sum(id) OVER (ORDER BY id ROWS NULL PRECEDING) FROM series;
-- name: no tiles
-- error: 22014
SELECT ntile(0) OVER () FROM series;
-- name: zeroth value
-- error: 22016
SELECT nth_value(id, 0) OVER () FROM series;

-- name: set operations
SELECT count(*), sum(x) FROM ((SELECT scattered x FROM facts UNION SELECT -id FROM facts) EXCEPT ALL
  (SELECT bucket FROM facts INTERSECT ALL SELECT pair FROM buckets)) s;
-- name: sets side by side
SELECT id, generate_series(1, id % 4), unnest(ARRAY[t, v]) FROM edges;
-- name: a long series
SELECT count(*), sum(x * n) FROM generate_series(1, 10000) WITH ORDINALITY g(x, n);
-- name: shared rows
WITH s AS MATERIALIZED (SELECT id, scattered, label, price, wide, ragged, ratio FROM facts)
SELECT count(*), sum(a.price), max(b.label) FROM s a JOIN s b ON a.id = b.scattered WHERE b.id % 100 = 0;
-- name: shared rows that depend on the outer row
SELECT id, (WITH s AS MATERIALIZED (SELECT position FROM series WHERE id < e.id * 5) SELECT count(*) FROM s a JOIN s b USING (position))
FROM edges e;
-- name: recursion over a tree
WITH RECURSIVE tree(node, depth) AS (SELECT 1, 0 UNION ALL SELECT child, depth + 1 FROM tree JOIN links ON parent = node)
SELECT depth, count(*) FROM tree GROUP BY depth;
-- name: recursion that ends by repeating
WITH RECURSIVE walk(x) AS (SELECT 1 UNION SELECT (x * 7 + 3) % 1009 FROM walk) SELECT count(*), sum(x) FROM walk;
-- name: recursion that a limit ends
WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT x FROM n LIMIT 5;
-- name: not in with and without NULLs
SELECT count(*) FILTER (WHERE bucket NOT IN (SELECT pair FROM buckets)), count(bucket NOT IN (SELECT bucket FROM buckets)),
       count(*) FILTER (WHERE label IN (SELECT left(md5(pair::text), 5) FROM buckets)), count(bucket IN (SELECT id FROM nothing))
FROM facts;
-- name: rows in a subquery
SELECT id, (position, part) IN (SELECT bucket, nullif(small, 2) FROM buckets WHERE pair < 8),
       (position, part) NOT IN (SELECT pair, small FROM buckets), position > ALL (SELECT id FROM edges),
       position <> ALL (SELECT bucket FROM buckets WHERE bucket > series.part * 5) FROM series;
-- name: remembered subqueries keep the scale of their argument
SELECT id, (SELECT e.n::text || s.id FROM series s ORDER BY s.id LIMIT 1), ARRAY(SELECT s.id FROM series s WHERE s.id < e.id - 8)
FROM edges e;
-- name: too many rows for a scalar
-- error: 21000
SELECT id, (SELECT pair FROM buckets WHERE pair = f.id - 150000 OFFSET 0) FROM facts f WHERE id % 20 = 0;
-- name: error on one worker
-- error: 22012
SELECT label, sum(1 / (a.id - 190000)) FROM facts a JOIN buckets b USING (bucket) GROUP BY label
UNION ALL SELECT label, 1 / (id - 190000) FROM facts ORDER BY 1;
-- name: sort by more distinct boxed values than are ranked at once
SELECT md5(string_agg(n::text, ',')) FROM (
  SELECT n FROM generate_series(1, 600000) n ORDER BY ARRAY[n::int8 * 7919 % 400009] DESC, n) s;
-- name: sort by boxed values that tie though their bytes differ
SELECT n FROM generate_series(1, 3000) n
ORDER BY (ARRAY['1 day', '24 hours', '1 month', '30 days', NULL, '-1 hour']::interval[])[1 + n % 6], n DESC;

-- name: windows_over_many_groups
SELECT count(*), sum(place * id), sum(gap), sum(running) FROM (
  SELECT id, row_number() OVER w AS place, id - lag(id) OVER w AS gap, sum(price) OVER w AS running
  FROM facts WINDOW w AS (PARTITION BY label ORDER BY scattered DESC, id)) x;

-- name: windows_over_few_groups_of_equal_values
SELECT count(*), sum(place * id), max(size) FROM (
  SELECT id, rank() OVER (PARTITION BY ragged, flag ORDER BY day, id) AS place, count(*) OVER (PARTITION BY ratio) AS size FROM facts) x;

-- name: first_rows_of_each_group
SELECT count(*), sum(id), sum(place) FROM (
  SELECT id, row_number() OVER (PARTITION BY bucket ORDER BY wide) AS place FROM facts) x WHERE place <= 3;

-- name: ties_among_the_first_of_each_group
SELECT count(*), sum(id), sum(place) FROM (
  SELECT id, rank() OVER (PARTITION BY label ORDER BY small NULLS FIRST) AS place FROM facts) x WHERE place < 3;

-- name: latest_of_each_group
SELECT count(*), sum(id), max(label) FROM (SELECT DISTINCT ON (scattered % 40000) id, label FROM facts ORDER BY scattered % 40000, wide DESC) x;

-- name: latest_of_each_group_keeps_its_order
SELECT * FROM (SELECT DISTINCT ON (bucket) bucket, id FROM facts ORDER BY bucket, wide DESC) x LIMIT 5;

-- name: collecting_in_order_for_many_groups
SELECT count(*), sum(length(path)), max(path), sum(ids[1]) FROM (
  SELECT string_agg(label, '>' ORDER BY wide) AS path, array_agg(id ORDER BY wide) AS ids FROM facts GROUP BY scattered % 30011) x;
