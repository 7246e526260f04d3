-- Added to the shop of the `sql` workload.
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE DOMAIN small_positive AS positive NOT NULL CHECK (VALUE < 10);
CREATE DOMAIN short_text AS varchar(3);
CREATE TYPE pair AS (low int, label text);
CREATE TABLE sized (id int, width int, area int GENERATED ALWAYS AS (coalesce(width, 1) * 2) VIRTUAL, extra pair);
INSERT INTO sized (id, width, extra) VALUES (1, 3, (1, 'one')), (2, NULL, NULL), (3, NULL, (NULL, NULL));
CREATE TABLE edges (source int, target int);
INSERT INTO edges VALUES (1, 2), (2, 3), (3, 1), (1, 4);

CREATE FUNCTION taxed(amount numeric, rate numeric DEFAULT 0.2, fee int DEFAULT 1) RETURNS numeric
  LANGUAGE sql IMMUTABLE AS 'SELECT amount * (1 + rate) + taxed.fee';
CREATE FUNCTION or_zero(int) RETURNS int LANGUAGE sql STRICT RETURN coalesce($1, 0) + $1;
CREATE FUNCTION twice(anyelement) RETURNS anyarray LANGUAGE sql AS 'SELECT ARRAY[$1, $1]';
CREATE FUNCTION smallest(VARIADIC numeric[]) RETURNS numeric LANGUAGE sql AS 'SELECT min(x) FROM unnest($1) x';
CREATE FUNCTION category_name(wanted int) RETURNS text LANGUAGE sql STABLE
  BEGIN ATOMIC SELECT name FROM categories WHERE id = wanted; END;
CREATE FUNCTION children(int) RETURNS SETOF categories LANGUAGE sql AS 'SELECT * FROM categories WHERE parent_id = $1';
CREATE FUNCTION countdown(n int) RETURNS TABLE (step int, word text) LANGUAGE sql
  AS 'SELECT g, ''s'' || g FROM generate_series(n, 1, -1) g';
CREATE FUNCTION halves(n int, OUT low int, OUT high int) LANGUAGE sql AS 'SELECT n / 2, n - n / 2';
CREATE FUNCTION shouted(c categories) RETURNS text LANGUAGE sql AS 'SELECT upper(c.name)';
CREATE FUNCTION compiled(int) RETURNS bool LANGUAGE internal AS 'pg_advisory_unlock_int4';
CREATE FUNCTION procedural(int) RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN $1; END';
CREATE FUNCTION endless(n int) RETURNS int LANGUAGE sql AS 'SELECT CASE WHEN n < 1 THEN 0 ELSE endless(n - 1) END';
CREATE OPERATOR +% (leftarg = numeric, rightarg = numeric, function = numeric_add);

CREATE AGGREGATE product(numeric) (sfunc = numeric_mul, stype = numeric, initcond = 1);
CREATE FUNCTION keep_first(anyelement, anyelement) RETURNS anyelement LANGUAGE sql STRICT AS 'SELECT $1';
CREATE AGGREGATE first(anyelement) (sfunc = keep_first, stype = anyelement);
CREATE FUNCTION middle(numeric[]) RETURNS numeric LANGUAGE sql
  AS 'SELECT x FROM unnest($1) x ORDER BY 1 OFFSET cardinality($1) / 2 LIMIT 1';
CREATE AGGREGATE median(numeric) (sfunc = array_append, stype = numeric[], finalfunc = middle, initcond = '{}');
CREATE SEQUENCE tickets;
CREATE FUNCTION relative_spread(float8[]) RETURNS float8 LANGUAGE sql RETURN round((float8_stddev_samp($1) / float8_avg($1))::numeric, 6);
CREATE AGGREGATE variation(float8) (sfunc = float8_accum, stype = float8[], finalfunc = relative_spread, initcond = '{0,0,0}');
CREATE AGGREGATE mean(int) (sfunc = int4_avg_accum, stype = int8[], finalfunc = int8_avg, initcond = '{0,0}');
CREATE AGGREGATE total(int) (sfunc = int4_sum, stype = int8);
CREATE AGGREGATE tally("any") (sfunc = int8inc_any, stype = int8, initcond = 0);
CREATE AGGREGATE gather(anynonarray) (sfunc = array_agg_transfn, stype = internal, finalfunc = array_agg_finalfn, finalfunc_extra);
CREATE TYPE measured AS (label text, size positive, sizes small_positive[]);
