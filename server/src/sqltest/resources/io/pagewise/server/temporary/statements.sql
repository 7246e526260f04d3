CREATE TEMP TABLE ids (id int PRIMARY KEY, label varchar(5) NOT NULL DEFAULT 'none', n serial)
INSERT INTO ids VALUES (1, 'one'), (2, DEFAULT)
INSERT INTO ids (id) SELECT id FROM orders WHERE id BETWEEN 3 AND 6 ORDER BY id
SELECT * FROM ids JOIN orders USING (id)
! INSERT INTO ids VALUES (1, 'again')
! INSERT INTO ids VALUES (9, NULL)
! INSERT INTO ids VALUES (9, 'too long')
! INSERT INTO ids (missing) VALUES (9)
! CREATE TEMP TABLE ids (id int)
CREATE TEMP TABLE IF NOT EXISTS ids (id int)
UPDATE ids SET label = upper(label), id = id + 100 WHERE id < 3
UPDATE ids i SET label = o.total::text FROM orders o WHERE o.id = i.id AND o.id = 4
DELETE FROM ids USING orders WHERE orders.id = ids.id AND orders.total > 50
SELECT id, label FROM pg_temp.ids
BEGIN
DELETE FROM ids WHERE id = 3
SAVEPOINT before_drop
DROP TABLE ids
! TABLE ids
ROLLBACK TO before_drop
SELECT count(*) FROM ids
CREATE TEMP TABLE passing ON COMMIT DROP AS SELECT 1 AS a
ROLLBACK
SELECT count(*) FROM ids
! TABLE passing
CREATE TEMP TABLE emptied (a int) ON COMMIT DELETE ROWS
INSERT INTO emptied VALUES (1)
TABLE emptied
CREATE LOCAL TEMPORARY TABLE "#Tableau_1" ("X" bigint, at timestamptz, doc jsonb, list text[]) ON COMMIT PRESERVE ROWS
INSERT INTO "#Tableau_1" VALUES (1, '2020-01-02 03:04+00', '{"a": [1]}', '{a,NULL}')
TABLE "#Tableau_1"
SELECT id, total INTO TEMP large FROM orders WHERE total > 900
CREATE TEMP VIEW summary AS SELECT count(*), sum(total) FROM large
TABLE summary
INSERT INTO large SELECT * FROM large
TABLE summary
! DROP TABLE large
DROP TABLE large CASCADE
! TABLE summary
-- A temporary table hides a stored one of its name.
PREPARE counted AS SELECT count(*) FROM orders
EXECUTE counted
CREATE TEMP TABLE orders AS SELECT * FROM orders LIMIT 0
SELECT count(*), (SELECT count(*) FROM public.orders) FROM orders
TRUNCATE ids
TABLE ids
DISCARD TEMP
EXECUTE counted
SET ROLE guest
! CREATE TEMP TABLE refused (a int)
