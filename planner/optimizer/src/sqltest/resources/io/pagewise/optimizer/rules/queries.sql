-- name: outer_aggregate_in_subquery
SELECT kind, (SELECT count(*) FROM lookup WHERE code < max(p.id) % 3) FROM parent p GROUP BY kind;

-- name: outer_aggregate_of_subquery
SELECT (SELECT max((SELECT c.amount FROM child c WHERE c.id = p.id))) FROM parent p WHERE id < 30;

-- name: filter_guards_argument
SELECT sum(100 / amount) FILTER (WHERE amount > 0), array_agg(8 / amount ORDER BY 8 / amount) FILTER (WHERE amount > 7 AND id < 50) FROM child;

-- name: filter_guards_window_argument
SELECT id, sum(100 / amount) FILTER (WHERE amount > 0) OVER (ORDER BY id) FROM child WHERE id < 30;

-- name: guarded_constant_error
SELECT id, CASE WHEN 1 = 0 THEN 1 / 0 ELSE id END, coalesce(1, 1 / 0) FROM parent WHERE id < 3;

-- name: constant_error
-- error: 22012
SELECT id + 1 / 0 FROM parent;

-- name: guard_stays_before_division
SELECT count(*) FROM child WHERE amount <> 0 AND id / amount = 7;

-- name: count_in_expression_without_rows
SELECT id, (SELECT count(*) + 1 FROM child c WHERE c.parent_id = p.id AND amount = 8 AND c.id < 900) FROM parent p WHERE id < 200;

-- name: having_without_group_by
SELECT id, (SELECT count(*) FROM child c WHERE c.parent_id = p.id AND c.id < 500 HAVING count(*) < 1) FROM parent p WHERE id < 200;

-- name: constant_over_having
SELECT id, (SELECT 7 FROM child c WHERE c.parent_id = p.id AND c.id < 500 HAVING count(*) > 0) FROM parent p WHERE id < 200;

-- name: grouped_scalar_subquery
SELECT id, (SELECT sum(amount) FROM child c WHERE c.parent_id = p.id GROUP BY c.parent_id) FROM parent p WHERE id % 50 = 0;

-- name: grouped_scalar_subquery_with_many_rows
-- error: 21000
SELECT id, (SELECT sum(amount) FROM child c WHERE c.parent_id = p.id GROUP BY c.id) FROM parent p;

-- name: null_safe_correlation
SELECT code, (SELECT count(*) FROM child c WHERE c.parent_id IS NOT DISTINCT FROM l.code) FROM lookup l;

-- name: correlation_on_equal_numerics
SELECT id, price, (SELECT count(*) FROM child c WHERE c.price = p.price) FROM parent p WHERE id < 30;

-- name: correlation_on_padded_text
SELECT label, (SELECT count(*) FROM child c WHERE c.tag = l.label) FROM lookup l;

-- name: two_levels_of_correlation
SELECT id FROM parent p WHERE id < 100 AND EXISTS (SELECT FROM child c WHERE c.parent_id = p.id
  AND NOT EXISTS (SELECT FROM lookup l WHERE l.code = c.amount AND l.code <> p.kind));

-- name: subplan_reads_grandparent
SELECT id, (SELECT (SELECT count(*) FROM lookup m WHERE m.code > p.id - l.code) FROM lookup l WHERE l.code = 2) FROM parent p WHERE id < 8;

-- name: exists_under_or
SELECT count(*) FROM parent p WHERE kind = 3 OR EXISTS (SELECT FROM child c WHERE c.parent_id = p.id AND c.id < 300);

-- name: exists_with_aggregate
SELECT count(*) FROM parent p WHERE id < 50 AND EXISTS (SELECT max(id) FROM child c WHERE c.parent_id = -p.id);

-- name: exists_with_limit_zero
SELECT count(*) FROM parent p WHERE id < 50 AND EXISTS (SELECT FROM child c WHERE c.parent_id = p.id LIMIT 0);

-- name: correlated_not_in_with_nulls
SELECT id FROM parent p WHERE id < 400 AND kind NOT IN (SELECT amount FROM child c WHERE c.parent_id = p.id);

-- name: row_not_in
SELECT id FROM child WHERE id < 300 AND (amount, tag) NOT IN (SELECT code, label FROM lookup WHERE code < 9);

-- name: correlated_all
SELECT id FROM parent p WHERE id < 400 AND kind > ALL (SELECT amount FROM child c WHERE c.parent_id = p.id);

-- name: not_in_above_left_join
SELECT count(*) FROM lookup l LEFT JOIN parent p ON p.id = l.code WHERE p.id NOT IN (SELECT owner_id FROM child WHERE id > 19990);

-- name: in_with_duplicates
SELECT count(*) FROM child WHERE amount IN (SELECT code FROM lookup);

-- name: subquery_in_outer_join_condition
SELECT l.code, p.id FROM lookup l LEFT JOIN parent p ON p.id = (SELECT min(c.parent_id) FROM child c WHERE c.amount = l.code);

-- name: subquery_as_group_key
SELECT (SELECT kind FROM parent p WHERE p.id = c.parent_id) AS k, count(*) FROM child c WHERE id < 500 GROUP BY 1 ORDER BY 1;

-- name: lateral_aggregate
SELECT p.id, t.* FROM parent p, LATERAL (SELECT count(*) AS n, max(amount) AS top FROM child c WHERE c.parent_id = p.id AND c.id < 400) t WHERE p.id < 90;

-- name: lateral_expression
SELECT p.id, d.twice FROM parent p LEFT JOIN LATERAL (SELECT p.id * 2 AS twice) d ON d.twice > 6 WHERE p.id < 9;

-- name: lateral_constant_without_match
SELECT p.id, c.* FROM parent p LEFT JOIN LATERAL (SELECT 1 AS one, id FROM child WHERE parent_id = p.id AND id < 9) c ON true WHERE p.id < 30;

-- name: lateral_union_and_values
SELECT p.id, u.x, v.y FROM parent p, LATERAL (SELECT p.kind AS x UNION SELECT p.id % 2) u, LATERAL (VALUES (u.x), (p.id)) v(y) WHERE p.id < 4;

-- name: left_lateral_function
SELECT p.id, g FROM parent p LEFT JOIN generate_series(3, p.id) g ON g <> 4 WHERE p.id < 7;

-- name: correlated_with_query
SELECT id, (WITH w AS MATERIALIZED (SELECT code + p.id AS x FROM lookup) SELECT (SELECT sum(x) FROM w) + count(*) FROM w) FROM parent p WHERE id < 5;

-- name: correlated_recursion
SELECT id, (WITH RECURSIVE r(n) AS (SELECT p.id UNION ALL SELECT n / 2 FROM r WHERE n > 1) SELECT count(*) FROM r) FROM parent p WHERE id < 20;

-- name: endless_recursion_under_limit
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r LIMIT 5;

-- name: volatile_value_is_computed_once
SELECT count(*) FROM (SELECT random() AS r FROM parent) s, lookup WHERE r <> r OR r - r <> 0;

-- name: volatile_sort_key_is_the_output
SELECT count(*) FROM (SELECT r, lag(r) OVER () AS previous FROM (SELECT random() AS r FROM parent ORDER BY r) s) t WHERE r < previous;

-- name: volatile_with_query_is_shared
WITH w AS NOT MATERIALIZED (SELECT random() AS r) SELECT a.r = b.r FROM w a, w b;

-- name: equal_values_keep_their_form
SELECT p.price, c.price, p.ratio FROM parent p JOIN child c ON c.price = p.price WHERE p.price = 1.0 AND p.id < 30 AND c.id < 10;

-- name: float_keys
SELECT a.ratio, count(*) FROM parent a JOIN parent b ON a.ratio = b.ratio WHERE a.id < 6 AND b.ratio >= 0 GROUP BY a.id, a.ratio;

-- name: two_columns_of_one_table_in_a_class
SELECT c.id FROM child c JOIN parent p ON c.parent_id = p.id AND c.owner_id = p.id;

-- name: integers_of_three_widths
SELECT count(*) FROM lookup l JOIN parent p ON p.id = l.code JOIN child c ON c.amount::int2 = p.id WHERE l.code IN (1, 5000000000);

-- name: constant_behind_left_join
SELECT l.code, s.* FROM lookup l LEFT JOIN (SELECT id, 5 AS five, coalesce(name, '-') AS name FROM parent) s ON s.id = l.code;

-- name: chained_outer_joins
SELECT l.code, p.id, c.id FROM lookup l LEFT JOIN parent p ON p.id = l.code LEFT JOIN child c ON c.id = coalesce(p.id, 9) WHERE c.amount IS NULL OR p.kind IS NULL;

-- name: outer_join_on_left_side_only
SELECT l.code, m.code FROM lookup l LEFT JOIN lookup m ON l.code = 2 RIGHT JOIN base b ON false;

-- name: full_joins_with_conditions
SELECT l.code, b.id FROM lookup l FULL JOIN base b ON b.id = l.code AND b.v > 1 WHERE coalesce(l.code, b.id) <> 2 OR b.id IS NULL;

-- name: inheritance_parent_has_no_key
SELECT count(*) FROM parent WHERE id IN (SELECT id FROM base);

-- name: inheritance_parent_has_no_key_for_scalars
-- error: 21000
SELECT (SELECT v FROM base b WHERE b.id = p.id) FROM parent p WHERE id < 3;

-- name: twelve_tables
SELECT count(*) FROM parent a JOIN parent b USING (id) JOIN parent c USING (id) JOIN parent d USING (id) JOIN parent e USING (id)
  LEFT JOIN lookup f ON f.code = e.kind JOIN parent g USING (id) JOIN parent h USING (id) JOIN child i USING (id) CROSS JOIN base j
  JOIN child k ON k.id = i.owner_id WHERE EXISTS (SELECT FROM lookup l WHERE l.code = k.amount);

-- name: grouping_sets_with_expressions
SELECT kind % 3, name IS NULL, grouping(kind % 3, name IS NULL), count(*), count(DISTINCT price), sum(kind) FILTER (WHERE id > 9), array_agg(id ORDER BY id) FILTER (WHERE id < 4)
FROM parent GROUP BY CUBE (kind % 3, name IS NULL) HAVING kind % 3 IS NULL OR count(*) > 100;

-- name: set_operations_without_columns
SELECT (SELECT count(*) FROM (SELECT FROM lookup UNION SELECT FROM base) a), (SELECT count(*) FROM (SELECT FROM lookup EXCEPT ALL SELECT FROM base) b);

-- name: nested_set_returning_calls
SELECT id, generate_series(1, generate_series(1, id)), unnest(ARRAY[id, -id]) FROM parent WHERE id < 4 ORDER BY id DESC LIMIT 9;

-- name: set_returning_group_key
SELECT generate_series(1, kind) AS g, count(*) FROM parent WHERE kind < 4 GROUP BY 1;

-- name: sorted_input_of_aggregate
SELECT array_agg(id) FROM (SELECT id FROM child WHERE id % 500 = 0 ORDER BY amount, id DESC) s;

-- name: limit_from_subquery
SELECT id FROM parent ORDER BY name, id LIMIT (SELECT count(*) FROM lookup) OFFSET (SELECT 2);

-- name: negative_limit
-- error: 2201W
SELECT id FROM parent ORDER BY name LIMIT -1;

-- name: date_against_midnight
SELECT count(*) FILTER (WHERE d < timestamp '2000-01-05'), count(*) FILTER (WHERE d <= timestamp '1999-12-30 10:00'), count(*) FILTER (WHERE timestamp 'infinity' > d)
FROM (SELECT date '1999-12-20' + kind AS d FROM parent UNION ALL SELECT 'infinity') s;

-- name: negations
SELECT count(*) FROM child WHERE NOT (amount IN (1, NULL) AND NOT (tag > 'a' OR parent_id IS NULL));

-- name: volatile_arguments_are_separate
SELECT abs(corr(random(), random())) < 0.5, percentile_disc(0) WITHIN GROUP (ORDER BY random()) < 0.1 FROM parent;

-- name: subquery_keeps_order_of_function
SELECT ARRAY(SELECT (SELECT kind FROM parent WHERE id = n) FROM unnest(ARRAY[9, 3, 7000, 5]) n);

-- name: small_tables_are_strung_together_in_stored_order
SELECT md5(string_agg(tag || (SELECT count(*) FROM lookup WHERE code = amount), '')) FROM child;

-- name: row_subquery_above_joins
SELECT count(*) FROM parent p JOIN lookup l ON l.code = p.kind WHERE p.id < 300 AND p.id > (SELECT c.id FROM child c WHERE c.owner_id = p.id ORDER BY c.id DESC LIMIT 1) / 40;

-- name: correlation_folded_away
SELECT EXISTS (SELECT FROM child c WHERE c.id = l.code AND false), EXISTS (SELECT FROM child c WHERE c.id = l.code OR true),
  (SELECT count(*) FROM child c WHERE c.id = l.code AND false), (SELECT amount FROM child c WHERE c.id = l.code AND false)
FROM lookup l WHERE l.code NOT IN (SELECT id FROM child c WHERE c.id = l.code AND false) AND NOT EXISTS (SELECT FROM child c WHERE c.id = l.code AND NULL);

-- name: distinct_on_without_order_sees_set_outputs
SELECT DISTINCT ON (kind) kind, unnest(ARRAY[kind, kind, kind]) FROM parent;

-- name: distinct_on_with_order_comes_before_set_outputs
SELECT DISTINCT ON (kind, name) kind, unnest(ARRAY[kind, kind, kind]) FROM parent WHERE id < 90 ORDER BY kind;

-- name: ties_are_by_order_by_and_not_by_distinct_on
SELECT DISTINCT ON (kind, name) kind, name FROM parent ORDER BY kind FETCH FIRST 1 ROW WITH TIES;

-- name: stored_distinct_on_without_order_sees_set_outputs
SELECT * FROM one_of_each;
-- name: reruns_of_few_and_of_many_index_rows
SELECT p.id, (SELECT sum(amount) FROM child c WHERE c.id > p.id AND c.id <= p.id + CASE WHEN p.id % 500 = 1 THEN 9000 WHEN p.id > 1700 THEN 900 ELSE p.kind END)
FROM parent p;

-- name: reruns_of_both_ends_of_an_index
SELECT p.id, x.* FROM parent p, LATERAL (
  (SELECT id, tag FROM child WHERE id < p.id * 3 AND amount = 2 ORDER BY id DESC LIMIT 2)
  UNION ALL (SELECT id, tag FROM child WHERE id > p.id * 11 ORDER BY id OFFSET p.kind % 3 LIMIT 1)) x;

-- name: reruns_of_a_search_for_each_element
SELECT p.id, ARRAY(SELECT x.tag || n FROM unnest(ARRAY[p.id, p.kind]) n, LATERAL (SELECT tag FROM child WHERE id >= n ORDER BY id LIMIT 2) x ORDER BY 1)
FROM parent p;

-- name: reruns_over_a_table_and_its_heir
SELECT p.id, ARRAY(SELECT v FROM base b WHERE b.id >= p.kind ORDER BY v) FROM parent p WHERE p.id < 200;
