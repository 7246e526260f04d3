CREATE TABLE staff (id int PRIMARY KEY, name text, boss int, pay numeric(8,2));
INSERT INTO staff VALUES (1, 'top', NULL, 900), (2, 'left', 1, 500.5), (3, 'right', 1, 400), (4, 'leaf', 2, NULL);
CREATE DOMAIN positive AS int CHECK (VALUE > 0);

CREATE FUNCTION plain(a numeric) RETURNS numeric IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN RETURN round(a * 1.2, 2); END $$;
CREATE FUNCTION loops(n int) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  out text := '';
  k int DEFAULT 0;
  row_ int[];
BEGIN
  <<outer>> FOR i IN REVERSE n..1 BY 2 LOOP
    WHILE true LOOP
      k := k + 1;
      CONTINUE outer WHEN k % 3 = 0;
      EXIT outer WHEN k > 7;
      out := out || i || ':' || k || ' ';
    END LOOP;
  END LOOP;
  FOREACH row_ SLICE 1 IN ARRAY ARRAY[[1, 2], [3, n]] LOOP out := out || row_::text; END LOOP;
  CASE n WHEN 0, 1 THEN out := out || 'few'; WHEN 9 THEN NULL; END CASE;
  RETURN out || FOUND;
END $$;
CREATE FUNCTION chain(who int) RETURNS text STABLE LANGUAGE plpgsql AS $$
DECLARE r staff%ROWTYPE;
BEGIN
  SELECT * INTO r FROM staff WHERE id = who;
  IF NOT FOUND THEN RETURN '.'; END IF;
  r.name := upper(r.name);
  RETURN r.name || '<' || chain(r.boss);
END $$;
CREATE FUNCTION only_one(b int, OUT name text, OUT pay staff.pay%TYPE) LANGUAGE plpgsql AS $$
BEGIN SELECT s.name, s.pay / 3 INTO STRICT name, pay FROM staff s WHERE boss = b; END $$;
CREATE FUNCTION team(b int) RETURNS TABLE (who text, n bigint) LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  n := 0;
  FOR r IN SELECT name FROM staff WHERE boss = b ORDER BY id LOOP who := r.name; n := n + 1; RETURN NEXT; END LOOP;
  RETURN QUERY SELECT 'all'::text, count(*) FROM staff;
  GET DIAGNOSTICS n = ROW_COUNT;
  RETURN QUERY EXECUTE format('SELECT %L::text, $1', 'dynamic') USING n;
END $$;
CREATE FUNCTION count_of(t regclass) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE n bigint; BEGIN EXECUTE 'SELECT count(*) FROM ' || t INTO n; RETURN n; END $$;
CREATE FUNCTION guarded(t text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE p positive := 1; hint text;
BEGIN
  p := 10 / t::int;
  ASSERT p < 10, 'too large';
  IF p = 5 THEN RAISE EXCEPTION 'five is 100%% %', t USING ERRCODE = 'ZZ005', HINT = 'not two'; END IF;
  RETURN p;
EXCEPTION
  WHEN division_by_zero OR check_violation THEN RETURN SQLSTATE;
  WHEN data_exception THEN RAISE;
  WHEN OTHERS THEN GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT; RETURN SQLERRM || '/' || hint;
END $$;
CREATE FUNCTION by_cursor(least_id int) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE c CURSOR (m int) FOR SELECT name FROM staff WHERE id >= m ORDER BY id; v text;
BEGIN
  OPEN c(least_id);
  LOOP FETCH c INTO v; EXIT WHEN NOT FOUND; RETURN NEXT v; END LOOP;
  CLOSE c;
  FOR r IN c(4) LOOP RETURN NEXT r.name; END LOOP;
END $$;
CREATE FUNCTION twice(x anyelement) RETURNS anyarray LANGUAGE plpgsql AS $$
DECLARE result ALIAS FOR $0; BEGIN result[1] := x; result[3] := x; RETURN result; END $$;
CREATE FUNCTION no_return(x int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN IF x > 0 THEN RETURN '7'::text; END IF; END $$;
CREATE FUNCTION ambiguous(id int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN (SELECT max(id) FROM staff); END $$;
CREATE FUNCTION factorial_of(n int) RETURNS numeric LANGUAGE sql AS 'SELECT CASE WHEN n < 2 THEN 1 ELSE n * factorial_of(n - 1) END';
CREATE FUNCTION two_steps(n int) RETURNS SETOF int LANGUAGE sql AS 'SELECT 1 / n; SELECT id FROM staff WHERE id > n';
CREATE FUNCTION endless(n int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN endless(n + 1); END $$;
CREATE FUNCTION spin() RETURNS int LANGUAGE plpgsql AS $$ BEGIN LOOP BEGIN NULL; EXCEPTION WHEN OTHERS THEN NULL; END; END LOOP; END $$;
CREATE FUNCTION raise_pay() RETURNS int LANGUAGE plpgsql AS $$ BEGIN UPDATE staff SET pay = 1; RETURN 1; EXCEPTION WHEN OTHERS THEN RETURN 0; END $$;

CREATE ROLE visitor LOGIN;
CREATE FUNCTION payroll() RETURNS numeric SECURITY DEFINER LANGUAGE plpgsql SET search_path = public AS $$
DECLARE total numeric; BEGIN SELECT sum(pay) INTO total FROM staff; RETURN total; END $$;
CREATE FUNCTION tagged(n int) RETURNS xml RETURN xmlelement(NAME a, n);
CREATE FUNCTION tuned() RETURNS int LANGUAGE sql SET work_mem = '1GB' AS 'SELECT 1';
