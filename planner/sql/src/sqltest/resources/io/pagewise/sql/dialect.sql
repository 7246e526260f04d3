-- One statement a line. Each must give PostgreSQL's answer.

-- Tokens
SELECT 1_000, 0x1F, 0o17, 0b101, 1e3, .5, 5., 1.5e-2, 2147483648, -2147483648, 9223372036854775808, - - 1
SELECT 'it''s', E'a\tb\101\x42\u00e9\\\'', $$a'b$$, $q$ $$ $q$, U&'d\0061t\+01F600', U&'!0041' UESCAPE '!', N'x', B'101', X'1F'
SELECT /* a /* nested */ comment */ 1 AS "Mixed ""Case""", 2 AS Folded, 3 AS U&"\0061", 4 name, 5 AS select, 6 AS Été
SELECT 1 AS a_name_that_is_longer_than_sixty_three_bytes_is_cut_at_that_length_exactly
SELECT 2*-1, 2<-1, 2!=1, 1+-+1, 7%2, @ -3, |/ 16.0

-- Precedence
SELECT 2 + 3::int * 2, 2 ^ 3 ^ 2, -2 ^ 2, - 2::int + 1, 1 + 2 || 'x', 7 & 3 + 1, 1 OPERATOR(pg_catalog.+) 2 * 3
SELECT NOT 1 = 2, NOT true AND false, true OR false AND false, 1 = 1 IS TRUE, NOT NULL IS NULL, 1 IS NULL = false, true = NOT false
SELECT 2 BETWEEN 1 AND 3 AND false, 2 NOT BETWEEN SYMMETRIC 3 AND 1, true = 2 IN (2), 'a' || 'b' LIKE 'ab', 1 ISNULL, 1 NOTNULL
SELECT ((SELECT 1) + 2), ((SELECT 1) UNION SELECT 1), (((SELECT 3))), 1 IN ((SELECT 1), 2), 1 IN ((SELECT 1))
SELECT 1 UNION SELECT 2 INTERSECT SELECT 3 EXCEPT SELECT 4
(SELECT id FROM categories ORDER BY id DESC LIMIT 2) UNION ALL (VALUES (1)) ORDER BY 1 OFFSET 1 ROW FETCH NEXT ROW ONLY
SELECT a.id, c.id FROM categories a LEFT JOIN categories b JOIN categories c ON c.parent_id = b.id ON b.parent_id = a.id

-- Names of types, and of columns
SELECT 1::smallint, 1::dec(5,2), 1::float(24), 1::double precision, 'abc'::char, char 'abc', 'abc'::national character varying(2), '{1}'::int ARRAY, '{a}'::varchar(1)[][]
SELECT timestamp(0) with time zone '2024-01-01 10:00:00.7+02', time without time zone '10:00', interval '1' year, interval '1 2:03:04.56' day to second(1), '90'::interval minute
SELECT 1, 1::text, id::text, CASE WHEN true THEN 1 END, CASE WHEN true THEN 1 ELSE id END, (SELECT name), ARRAY[1], (1, 2), (ARRAY[1])[1], EXISTS (SELECT), true, trim(name), name COLLATE "C" FROM categories
SELECT substring('abcdef' FOR 2), substring('abcdef' FROM 2 FOR 3), overlay('abc' PLACING 'x' FROM 2), trim(LEADING 'a' FROM 'aab'), 'a%' LIKE 'a!%' ESCAPE '!', 'ab' LIKE ANY (ARRAY['a%']), (date '2024-01-01', date '2024-02-01') OVERLAPS (date '2024-01-15', interval '1 day')
SELECT current_date = now()::date, localtimestamp(0) IS NOT NULL, current_user, user, current_catalog, current_schema
SELECT FROM categories
TABLE ONLY categories

-- Types of results
SELECT 1 + 1.5, 1::int2 + 1::int8, 1::float4 * 2, '1' + 2, 'a' || 1, round(4, 2), substr('1234', 3), NULL, 'x', date(timestamp '2024-01-01 10:00'), text(12), int4('7')
SELECT ARRAY[1, 2.5], ARRAY[[1, 2], [3, NULL]], ARRAY[]::int[], ARRAY['1', '2']::int[], ARRAY[1] || 2.5, array_append(NULL, 'x'), (ARRAY[1, 2, 3])[2:], ('{"a": [1]}'::jsonb)['a'][0]
SELECT coalesce(NULL, 1, 2::int8), greatest(1, 2.5), nullif(1, 1.0), CASE WHEN id = 1 THEN 'x'::varchar ELSE 'y'::char(2) END FROM categories
SELECT * FROM (VALUES (1, 'a', NULL), (2.5, NULL, NULL)) v ORDER BY 1
SELECT NULL UNION SELECT '1' UNION SELECT 'a'
SELECT DISTINCT price FROM products UNION ALL SELECT 1::float8
SELECT 5::positive + 1, 5::small_positive, 'abcdef'::short_text, ARRAY[1]::positive[], (1, 'x')::pair, '(1,x)'::pair
SELECT 5::bit(4), ARRAY[5, 6]::int8[]::bit(3)[], ARRAY['abcd'::text]::varchar[]::char(2)[], 'abc'::name::varchar(2), true::char(2)
SELECT n[0], n[1], n[2], n[63], n[64], n[-1], oidvectortypes('23 1043') FROM (VALUES ('_a'::name), ('é'), (NULL)) v (n)
SELECT format('%s %s', VARIADIC ARRAY['a', 'b']), make_interval(days => 2, years := 1), concat(1, 'a', NULL), 1 +% 2
SELECT name FROM customers WHERE name < 'b' COLLATE "C" ORDER BY name || 'x', id
SELECT max(name COLLATE "C"), max(name), max(lower(name) || email) FROM customers
SELECT id FROM orders WHERE id IN (1, 2.0, '3', customer_id) OR status IN ('cancelled', NULL) AND id < 20

-- Rows
SELECT (1, 2) < (1, 3), (1, NULL) < (2, 0), (1, NULL) <= (1, 0), (1, 2) <> (1, NULL), (1, 2) IN ((1, 2), (3, 4)), (1, NULL) IS DISTINCT FROM (1, NULL), (1, NULL) IS NULL
SELECT ('a', 'z') ~<=~ ('b', 'a'), ('a', 'z') ~>~ ('a', 'b')
SELECT id, (id, parent_id) = (SELECT 2, 1), (id, name) IN (SELECT id, name FROM categories WHERE id > 6) FROM categories
SELECT c, (c).name, name(c), c.shouted, (c.*)::text, ROW(c.*, 1) FROM categories c
SELECT a.id, b, b IS NULL, s FROM categories a LEFT JOIN categories b ON b.id = a.parent_id LEFT JOIN (SELECT 2 AS n, NULL::int) s ON s.n = a.id
SELECT c.id, count(t), count(l) FROM customers c LEFT JOIN order_totals t ON t.customer_id = c.id AND t.id < 9 LEFT JOIN (VALUES (1)) l (n) ON n = c.id GROUP BY 1
SELECT (extra).*, extra IS NULL, extra IS NOT NULL, area FROM sized
SELECT c.id, s.area FROM categories c LEFT JOIN sized s USING (id)
SELECT (s.r).f2, (s.e).key FROM (SELECT (1, 2) AS r, json_each('{"a": 1}') AS e) s

-- FROM
SELECT j.*, u.id FROM (categories JOIN sized USING (id)) AS j (n), categories c JOIN sized z USING (id) AS u
SELECT * FROM (SELECT 1::int2 AS id UNION SELECT 9) a FULL JOIN (SELECT 1::int8 AS id) b USING (id) NATURAL LEFT JOIN categories
SELECT public.categories.id, tableoid::regclass, ctid FROM public.categories
SELECT * FROM unnest(ARRAY[1, 2], ARRAY['a']) WITH ORDINALITY, ROWS FROM (generate_series(1, 2), json_each('{"a": 1}')) r
SELECT g, upper.upper FROM generate_series(1, 2) g, upper('a'), coalesce(1, 2) c
SELECT * FROM json_to_recordset('[{"a": 1, "b": "x"}]') AS r (a int, b text)
SELECT * FROM (SELECT 1), (SELECT 2)

-- Grouping and order
SELECT CASE id % 2 WHEN 0 THEN 'even' END || '!', count(*) FROM categories GROUP BY CASE id % 2 WHEN 0 THEN 'even' END
SELECT (SELECT max(id) FROM products p WHERE p.category_id = c.id), count(*) FROM categories c GROUP BY (SELECT max(id) FROM products p WHERE p.category_id = c.id)
SELECT parent_id AS id, count(*) FROM categories GROUP BY id ORDER BY id, 2
SELECT c.*, (SELECT c.name), count(*) FROM categories c GROUP BY c.id
SELECT parent_id, (SELECT max(c.id) + count(*) FROM sized) FROM categories c GROUP BY parent_id
SELECT (SELECT sum(c.id)) FROM categories c
SELECT id, width, grouping(id, width), count(*) FROM sized GROUP BY DISTINCT ROLLUP (1, width), CUBE ((id, width))
SELECT 1 FROM categories HAVING count(*) > 1
SELECT DISTINCT ON (id % 2, parent_id) id FROM categories ORDER BY parent_id, id % 2, id USING >
SELECT rank(3, 'x') WITHIN GROUP (ORDER BY id::int8, name), array_agg(DISTINCT parent_id ORDER BY parent_id DESC) FROM categories
SELECT id, sum(id) OVER (w ORDER BY id RANGE 1 PRECEDING), count(*) OVER w FROM categories WINDOW w AS (PARTITION BY parent_id)
SELECT id FROM categories ORDER BY id LIMIT 2.5 OFFSET (SELECT 1)

-- WITH
WITH RECURSIVE a AS (SELECT n + 1 AS n FROM b), b (n) AS (SELECT 1) SELECT * FROM a
WITH categories AS (SELECT id FROM categories) SELECT * FROM categories, (WITH categories AS (SELECT 1 AS one) TABLE categories) s
WITH RECURSIVE w AS (SELECT * FROM edges WHERE source = 1 UNION ALL SELECT e.* FROM edges e JOIN w ON e.source = w.target) SEARCH DEPTH FIRST BY target SET place CYCLE target SET looped USING way SELECT * FROM w ORDER BY place
WITH RECURSIVE w AS (SELECT id FROM categories WHERE id = 1 UNION ALL SELECT c.id FROM categories c, w WHERE c.parent_id = w.id) SEARCH BREADTH FIRST BY id SET place SELECT * FROM w ORDER BY place

-- Functions and aggregates that users wrote
SELECT taxed(price), taxed(price, fee => 3), or_zero(category_id + 0), twice(sku), smallest(price, 20, stock) FROM products
SELECT id, category_name(category_id), (halves(id)).high FROM products
SELECT category_name(min(category_id)), category_name((SELECT 2)) FROM products
SELECT c.id, k.name FROM categories c LEFT JOIN LATERAL children(c.id) k ON true
SELECT * FROM countdown(3) WITH ORDINALITY, halves(7)
SELECT id, (countdown(id)).word FROM sized
SELECT category_id, product(price), first(sku ORDER BY id), median(price) FROM products GROUP BY 1
SELECT category_id, variation(stock), mean(category_id), total(category_id), tally(tags), gather(sku ORDER BY id) FROM products GROUP BY 1
SELECT float8_var_pop(s), float8_var_samp(s), float8_stddev_pop(s) FROM float4_accum('{4,140,2900}', 100) s
SELECT id FROM (SELECT id, compiled(id) FROM sized WHERE id < 0) s
SELECT procedural(id), endless(id) FROM sized WHERE id < 9

-- Grouping sets over two outputs with one value
SELECT id AS a, id AS b, count(*) FROM sized GROUP BY a, ROLLUP (b) ORDER BY 1, 2

-- TABLESAMPLE
SELECT id FROM orders TABLESAMPLE BERNOULLI (10) REPEATABLE (1.5)
SELECT count(*), min(l.ctid) FROM order_lines l TABLESAMPLE SYSTEM (50) REPEATABLE (0)
SELECT c.id, count(o.id) FROM customers c TABLESAMPLE system (100) LEFT JOIN orders o TABLESAMPLE bernoulli (5.5) REPEATABLE (7) ON o.customer_id = c.id GROUP BY 1

-- SQL/JSON
SELECT JSON_OBJECT('id': id, name VALUE parent_id ABSENT ON NULL), JSON_OBJECT('a': '[1,2]' FORMAT JSON RETURNING jsonb), JSON_OBJECT(), json_object('{a,1}') FROM categories
SELECT JSON_ARRAY(id, NULL, 'x'), JSON_ARRAY(attrs, NULL NULL ON NULL), JSON_ARRAY(1 RETURNING text), JSON_ARRAY(SELECT id FROM sized ORDER BY id) FROM products
SELECT JSON_ARRAYAGG(parent_id ORDER BY id DESC), JSON_OBJECTAGG(name: parent_id ABSENT ON NULL WITH UNIQUE KEYS RETURNING jsonb) FILTER (WHERE id < 4) FROM categories
SELECT JSON('{"a":  1}'), JSON_SCALAR(1.5), JSON_SCALAR('a'), JSON_SERIALIZE('[1,  2]'), JSON_SERIALIZE('1' RETURNING bytea)
SELECT t IS JSON, t IS JSON OBJECT, t IS NOT JSON SCALAR, t IS JSON ARRAY, t IS JSON WITH UNIQUE KEYS FROM unnest(ARRAY['1', 'x', '', ' [{"a":1,"a":2}]', '{}', NULL]) t
SELECT JSON_EXISTS(attrs, '$.ratings[*] ? (@ > $least)' PASSING 3 AS least), JSON_EXISTS(attrs, 'strict $.fragile'), JSON_EXISTS(attrs, 'strict $.fragile' UNKNOWN ON ERROR) FROM products WHERE attrs IS NOT NULL
SELECT JSON_VALUE(attrs, '$.colour'), JSON_VALUE(attrs, '$.fragile'), JSON_VALUE(attrs, '$.size.h' RETURNING int DEFAULT -1 ON ERROR), JSON_VALUE(attrs, '$.x' RETURNING numeric(4,1) DEFAULT 7 ON EMPTY), JSON_VALUE(attrs, '$.size') FROM products WHERE attrs IS NOT NULL
SELECT JSON_QUERY(attrs, '$.size'), JSON_QUERY(attrs, '$.ratings[*]'), JSON_QUERY(attrs, '$.ratings[*]' WITH WRAPPER), JSON_QUERY(attrs, '$.size.w' WITH CONDITIONAL WRAPPER), JSON_QUERY(attrs, '$.x' WITH WRAPPER), JSON_QUERY(attrs, '$.x' EMPTY OBJECT ON EMPTY) FROM products WHERE attrs IS NOT NULL
SELECT JSON_QUERY(attrs, '$.colour' RETURNING text), JSON_QUERY(attrs, '$.colour' RETURNING text OMIT QUOTES), JSON_QUERY(attrs, '$.ratings' RETURNING int[]), JSON_QUERY(attrs, '$.colour' RETURNING json) FROM products WHERE attrs IS NOT NULL
SELECT sku, t.* FROM products, JSON_TABLE(attrs, '$' COLUMNS (colour text, NESTED PATH '$.ratings[*]' COLUMNS (n FOR ORDINALITY, stars int PATH '$'), size jsonb, fragile bool EXISTS, NESTED '$.size.*' COLUMNS (side numeric PATH '$'))) t
SELECT * FROM JSON_TABLE('[{"a": 1, "b": []}, {"a": "x"}]', '$[*]' AS top COLUMNS (a int DEFAULT 0 ON ERROR, NESTED '$.b[*]' COLUMNS (b text FORMAT JSON PATH '$')))
SELECT JSON_EXISTS(NULL::jsonb, '$'), JSON_VALUE(NULL::jsonb, '$.x' DEFAULT 7 ON EMPTY)

-- Domains inside values that are read from text
SELECT '{1,NULL}'::positive[], '[2:3]={1,2}'::small_positive[], '(a,1,{2})'::measured, '(,,)'::measured, NULL::measured, '{"(a,1,)",NULL}'::measured[]
