CREATE ROLE shopkeeper LOGIN;
GRANT CREATE ON SCHEMA public TO shopkeeper;
SET ROLE shopkeeper;

CREATE TABLE customers (
    id int PRIMARY KEY, email text UNIQUE, sponsor int REFERENCES customers, favourite int,
    touched timestamptz, shout text GENERATED ALWAYS AS (upper(email)) STORED);
CREATE TABLE orders (
    id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    customer int NOT NULL REFERENCES customers ON DELETE CASCADE ON UPDATE CASCADE, total numeric);
CREATE TABLE lines (order_id int REFERENCES orders ON DELETE CASCADE, place int, item int, UNIQUE (order_id, place));
ALTER TABLE customers ADD FOREIGN KEY (favourite) REFERENCES orders ON DELETE SET NULL;
CREATE TABLE tally (deleted int);
CREATE TABLE "Odd ""one"" $undo$ {rows} %s" (undo_row int, stage text, j json, f float8, a int[], m money, i interval, y bytea, x xml, p point, d date);
CREATE TABLE readings (day int, value int) PARTITION BY RANGE (day);
CREATE TABLE early PARTITION OF readings FOR VALUES FROM (0) TO (10);
CREATE TABLE late (value int, day int);
ALTER TABLE readings ATTACH PARTITION late FOR VALUES FROM (10) TO (20);
CREATE TABLE bare ();

INSERT INTO customers SELECT n, n || '@example.org', nullif(n - 1, 0) FROM generate_series(1, 20) n;
INSERT INTO orders (customer, total) SELECT 1 + n % 20, n * 1.10 FROM generate_series(1, 60) n;
INSERT INTO lines SELECT id, place, id * place FROM orders, generate_series(1, 4) place;
UPDATE customers SET favourite = id * 2;
INSERT INTO tally VALUES (0);
INSERT INTO "Odd ""one"" $undo$ {rows} %s"
SELECT 1, E'it''s \\ \r\n\t\x1b[0m :var ü \u0085 ' || string_agg(md5(n::text), ''), '{"a":  1, "a": null}', '-0', '[0:1]={1,NULL}',
       '12.34', '-1 mon 2 days', '\x00', 'text <b/>', '(0.1,1e300)', '2026-03-01'
FROM generate_series(1, 400) n, generate_series(1, 3) copy GROUP BY copy;
INSERT INTO "Odd ""one"" $undo$ {rows} %s" (j, f) VALUES ('null', 0.1::float8 + 0.2), (NULL, 'NaN');
INSERT INTO readings SELECT n % 20, n / 40 FROM generate_series(1, 100) n;
INSERT INTO bare SELECT FROM generate_series(1, 3);

CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.touched = clock_timestamp(); RETURN NEW; END';
CREATE TRIGGER touch BEFORE INSERT OR UPDATE ON customers FOR EACH ROW EXECUTE FUNCTION touch();
CREATE FUNCTION count_one() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN UPDATE tally SET deleted = deleted + 1; RETURN NULL; END';
CREATE TRIGGER count_one AFTER DELETE ON orders FOR EACH ROW EXECUTE FUNCTION count_one();
ALTER TABLE orders ENABLE ALWAYS TRIGGER count_one;

-- The script must not depend on these.
ALTER ROLE shopkeeper SET standard_conforming_strings = off;
ALTER ROLE shopkeeper SET extra_float_digits = -3;
ALTER ROLE shopkeeper SET intervalstyle = sql_standard;
ALTER ROLE shopkeeper SET xmloption = document;
