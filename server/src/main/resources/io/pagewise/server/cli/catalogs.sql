SELECT proname FROM pg_proc WHERE oid = 1259 + {n}
SELECT sum(pronargs) FROM pg_proc WHERE oid IN ({keys})
SELECT prokind, provolatile, count(*), sum(procost::numeric(9,2) * 1.5), avg(pronargs) FROM pg_proc WHERE pronargs < {n} + 2 GROUP BY 1, 2 ORDER BY 1, 2
SELECT sum(p.pronargs), avg(o.oid::int) FROM pg_operator o, pg_proc p WHERE o.oid < 200 + {n} AND p.oid = o.oprcode GROUP BY p.provolatile ORDER BY 1
SELECT count(*), sum(amopstrategy) FROM pg_amop WHERE amopfamily > {n} AND amopfamily < 4000
SELECT count(*), max(amopstrategy) FROM pg_amop WHERE amoplefttype = 23 AND amoprighttype IN (20, 21, 23, {n})
SELECT o.oprname, max(o.oprresult) FROM pg_operator o WHERE o.oprname LIKE '<%' AND EXISTS (SELECT FROM pg_amop a WHERE a.amopopr = o.oid AND a.amopstrategy <> {n}) GROUP BY 1 ORDER BY 2 DESC LIMIT 5
