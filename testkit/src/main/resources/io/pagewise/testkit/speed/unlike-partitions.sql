-- Eight tables t1..t8, each hash-partitioned :n ways on id. The partitions have four different sets of indexes.
SELECT format('CREATE TABLE t%s (id int, v int) PARTITION BY HASH (id)', t) FROM generate_series(1, 8) t \gexec

SELECT format('CREATE TABLE t%1$s_%2$s PARTITION OF t%1$s FOR VALUES WITH (MODULUS %3$s, REMAINDER %2$s)', t, p, :n)
FROM generate_series(1, 8) t, generate_series(0, :n - 1) p \gexec

INSERT INTO t1 SELECT i, i % 100000 FROM generate_series(1, 4000000) i;
SELECT format('INSERT INTO t%s SELECT i, i %% 100 FROM generate_series(1, 100000) i', t) FROM generate_series(2, 8) t \gexec

SELECT format('CREATE INDEX ON t%s_%s (%s)', t, p, keys)
FROM generate_series(1, 8) t, generate_series(0, :n - 1) p,
  unnest(string_to_array((ARRAY['v;id', 'v, id', 'v DESC', 'id'])[p % 4 + 1], ';')) keys \gexec

VACUUM ANALYZE;
