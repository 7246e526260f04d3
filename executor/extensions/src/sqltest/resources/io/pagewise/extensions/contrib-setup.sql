CREATE EXTENSION citext;
CREATE EXTENSION cube;
CREATE EXTENSION hstore;
CREATE EXTENSION intarray;
CREATE EXTENSION ltree;
CREATE EXTENSION pg_trgm;
CREATE EXTENSION pgcrypto;
CREATE EXTENSION unaccent;
CREATE EXTENSION "uuid-ossp";
CREATE EXTENSION isn;

SELECT setseed(0.19);
CREATE FUNCTION pick(n int) RETURNS int LANGUAGE sql AS 'SELECT floor(random() * n)::int';
CREATE FUNCTION word(letters text) RETURNS text LANGUAGE sql AS
  'SELECT string_agg(substr(letters, 1 + pick(length(letters)), 1), '''') FROM generate_series(0, pick(6))';
CREATE DOMAIN login AS citext CHECK (VALUE <> '');
CREATE TYPE tagged AS (name citext, tags hstore);
CREATE TABLE random_values AS
SELECT id, word('aAbBéÉ ,"')::citext AS name, word('xXy')::login AS login,
  (SELECT hstore(array_agg(word('ab"\ =>é')), array_agg(nullif(word('1n"\,'), 'n'))) FROM generate_series(0, id % 5)) AS tags,
  (SELECT string_agg(word('abC_1'), '.') FROM generate_series(0, id % 4))::ltree AS path,
  (word('ab') || '*@.*{1,' || 1 + pick(3) || '}.!' || word('bC') || '|a%')::lquery AS pattern,
  (word('ab') || '* & !(' || word('bC') || '@ | a)')::ltxtquery AS words,
  (pick(9) || '&(' || pick(9) || '|!' || pick(9) || ')')::query_int AS condition,
  CASE WHEN id % 3 = 0 THEN cube(ARRAY[random(), -random() * 1e20]) ELSE cube(ARRAY[pick(5), random()], ARRAY[pick(5), random()]) END AS cube,
  (word('ab') || ':*A & !' || word('cé') || ' <' || pick(4) || '> ' || word('de'))::tsquery AS query,
  to_tsvector('simple', word('ab ') || ' ' || word('cé d')) AS vector,
  (10 + pick(5) || ':' || 30 + pick(5) || ':' || 15 + pick(9))::pg_snapshot AS snapshot,
  ARRAY[word('aB ,')::citext, NULL] AS names, ROW(word('aB"'), hstore(word('k'), word('v')))::tagged AS pair
FROM generate_series(1, 200) id;

CREATE TABLE accounts (id int, email citext, body text);
INSERT INTO accounts SELECT id, 'User' || id || '@Example.org', 'note ' || word('abc') || ' about ' || id FROM generate_series(1, 20000) id;
CREATE UNIQUE INDEX accounts_email ON accounts (email);
CREATE INDEX accounts_words ON accounts USING gin (to_tsvector('english', body));
ALTER TABLE accounts ADD words tsvector GENERATED ALWAYS AS (to_tsvector('english', body)) STORED;
CREATE INDEX accounts_stored_words ON accounts USING gin (words);

CREATE TABLE books (id int, code isbn13 DEFAULT '978-0-393-04002-9');
INSERT INTO books VALUES (1, DEFAULT), (2, NULL);
VACUUM ANALYZE;
