PREPARE counted AS SELECT count(*), sum(id) FROM notes
EXECUTE counted
SET ROLE tenant
EXECUTE counted
SET app.tenant = '1'
EXECUTE counted
SELECT note_count(), all_notes(), (TABLE kept), (TABLE invoked), row_security_active('notes')
-- A hidden row's body is no number, so a condition that saw one would fail.
SELECT id FROM notes WHERE body::int < 200
SELECT id FROM notes WHERE id = 2 AND body::int = 2
SELECT s.note FROM shares s JOIN notes n ON n.body::int = s.note + 94
SELECT note FROM shares WHERE EXISTS (SELECT FROM notes WHERE id = note AND body::int > 0)
SELECT n, n.ctid, pg_column_size(body) FROM shares LEFT JOIN notes n ON n.id = note - 6
SELECT min(id), max(id) FROM notes
SELECT count(*) FROM notes TABLESAMPLE SYSTEM (100)
SELECT count(*) FROM pg_stats WHERE tablename = 'notes'
SET app.tenant = '2'
EXECUTE counted
TABLE closed
! TABLE circular
TABLE events
TABLE early
SET ROLE auditor
SELECT count(*), count(*) FILTER (WHERE id = 7) FROM notes
SET ROLE keeper
EXECUTE counted
TABLE forced
SET ROLE exempt
TABLE forced
SET ROLE tenant
SET row_security = off
! EXECUTE counted
TABLE kept
