SELECT bucket, n FROM buckets LEFT JOIN LATERAL generate_series(1, small) n ON true
SELECT bucket, name, n, o FROM buckets LEFT JOIN LATERAL generate_series(pair, pair + small) WITH ORDINALITY g(n, o) ON n % 3 = 0 AND o < small
SELECT bucket, x.* FROM buckets, LATERAL (SELECT generate_series(1, small) a, unnest(string_to_array(name, ' ')) b) x
SELECT bucket, x.* FROM buckets, LATERAL (SELECT upper(w), length(w) FROM regexp_split_to_table(name, ' ') w WHERE w !~ small::text) x
SELECT k, sum(v), count(v) FROM buckets, LATERAL (VALUES ('b', bucket), ('s', small), (name, NULL)) t(k, v) GROUP BY 1
SELECT bucket FROM buckets WHERE EXISTS (SELECT FROM generate_series(0, small) n WHERE (n + pair) % 7 = 0)
SELECT bucket FROM buckets WHERE NOT EXISTS (SELECT FROM unnest(ARRAY[bucket, pair]) n WHERE n % 5 = small)
SELECT bucket, 4 IN (SELECT unnest(ARRAY[bucket, small])), 2 < ALL (SELECT generate_series(small, pair % 5)) FROM buckets
SELECT bucket, x.* FROM buckets, LATERAL (SELECT count(*), sum(n), avg(n), max(n::text), count(*) FILTER (WHERE n > 1) f FROM generate_series(1, small) n) x
SELECT bucket, (SELECT string_agg(DISTINCT c, '' ORDER BY c DESC) FROM regexp_split_to_table(name, '') c) FROM buckets
SELECT bucket, ARRAY(SELECT DISTINCT n % 4 FROM unnest(ARRAY[bucket, pair, small, NULL]) n ORDER BY 1 DESC NULLS LAST) FROM buckets
SELECT bucket, x.* FROM buckets, LATERAL (SELECT nullif(n % 3, 0) k, array_agg(n) FROM generate_series(1, pair % 9) n GROUP BY 1 HAVING count(*) > 1) x
SELECT id, x.* FROM edges, LATERAL (SELECT count(*) FROM unnest(ARRAY[n, 1.000, 'NaN']) a, unnest(ARRAY[i, '720 hours']) b GROUP BY a, b) x
SELECT bucket, ARRAY(SELECT n FROM generate_series(1, 9) n ORDER BY (n * pair) % 4, n DESC LIMIT nullif(abs(small), 2) OFFSET pair & 3) FROM buckets
SELECT bucket, (SELECT n FROM generate_series(pair, pair + 5) n WHERE n % 4 = small LIMIT 1) FROM buckets
SELECT bucket, (SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY n) FROM generate_series(small, pair) n) FROM buckets
SELECT bucket, x.* FROM buckets, LATERAL (SELECT a, b FROM generate_series(1, small) a LEFT JOIN LATERAL generate_series(a, pair % 3) b ON b <> small) x
SELECT bucket, x.* FROM buckets, LATERAL (SELECT a, s FROM generate_series(1, small) a, LATERAL (SELECT sum(b) s FROM generate_series(a, pair * 9) b) y) x
SELECT bucket, (SELECT max((SELECT sum(b + pair) FROM generate_series(1, a) b)) FROM generate_series(1, small) a) FROM buckets
SELECT bucket, t.* FROM buckets, JSON_TABLE(jsonb_build_array(jsonb_build_object('a', pair, 'b', (ARRAY[1, 2, 3])[:small]), name), '$[*]' COLUMNS (o FOR ORDINALITY, a int, NESTED '$.b[*]' COLUMNS (b int PATH '$'))) t
SELECT bucket, r.* FROM buckets, jsonb_to_recordset(jsonb_build_array(jsonb_build_object('n', pair, 't', name, 'j', name, 'l', ARRAY[small]), '{"n": null}'::jsonb)) r(n int, t text, j jsonb, l int[], absent date)
SELECT bucket, (SELECT sum(n) FROM generate_series(1, pair * 20) n), (SELECT n FROM generate_series(1, pair * 20) n ORDER BY -n LIMIT 1) FROM buckets
SELECT bucket, (SELECT count(DISTINCT repeat(n::text, pair * 400)) FROM generate_series(1, 9) n) FROM buckets WHERE small = 1
SELECT bucket, count(n), sum(n) FROM buckets LEFT JOIN LATERAL generate_series(1, pair * 20) n ON n % 2 = 0 GROUP BY 1
! SELECT (SELECT n FROM generate_series(1, small) n) FROM buckets
! SELECT (SELECT 1 FROM generate_series(1, 1) LIMIT small) FROM buckets
! SELECT (SELECT sum(1 / n) FROM generate_series(small, 1) n) FROM buckets
