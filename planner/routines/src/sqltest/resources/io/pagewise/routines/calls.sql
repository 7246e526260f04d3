SELECT id, plain(pay), chain(id) FROM staff
SELECT loops(0), loops(1), loops(9)
! SELECT loops(4)
SELECT * FROM only_one(2)
! SELECT only_one(1)
! SELECT only_one(4)
SELECT id, t.* FROM staff, team(id) t
SELECT team(1)
SELECT count_of('staff')
SELECT guarded('3'), guarded('0'), guarded('-1'), guarded('2')
! SELECT guarded('1')
! SELECT guarded('x')
SELECT by_cursor(2)
SELECT twice(1.50), twice('a'::text)
SELECT no_return(1)
! SELECT no_return(0)
! SELECT ambiguous(1)
SELECT factorial_of(25)
SELECT two_steps(2)
! SELECT two_steps(0)
! SELECT endless(1)
DO $$ BEGIN PERFORM 1 FROM staff; IF NOT FOUND THEN RAISE 'empty'; END IF; END $$
! DO $$ BEGIN RAISE unique_violation; END $$
! DO $$ BEGIN IF true THEN END $$
SET ROLE visitor
SELECT payroll()
! SELECT chain(1)
! SELECT count_of('staff')
RESET ROLE
DO $$ DECLARE s staff := (9, 'typed late', NULL, '1.5'); r record := s; BEGIN ASSERT (r::staff).pay = 1.5; END $$
! DO $$ DECLARE x CONSTANT int := 1; BEGIN x := 2; END $$
! DO $$ DECLARE x int NOT NULL; BEGIN END $$
! DO $$ BEGIN RETURN 1; END $$
SELECT tagged(3)
SELECT tuned()
DO $$ DECLARE r staff%rowtype; n staff.pay%type; m n%type; BEGIN SELECT * INTO r FROM staff; m := r.pay; END $$
! DO $$ DECLARE x absent%type; BEGIN END $$
! DO $$ DECLARE x absent%rowtype; BEGIN END $$
! DO $$ DECLARE x int4%rowtype; BEGIN END $$
! DO $$ DECLARE x absent.staff%rowtype; BEGIN END $$
! DO $$ DECLARE x absent.staff.pay%type; BEGIN END $$
! DO $$ DECLARE x record[]; BEGIN END $$
! SELECT 'absent.staff'::text::regclass
! SELECT 'absent.staff'::regclass
SELECT 'public.staff'::text::regclass
