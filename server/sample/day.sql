-- The shop's working day after the backup, with an accident in the afternoon.
SELECT setseed(0.17);
SET shop.clock TO :'clock';
CREATE TEMP SEQUENCE order_ids;
SELECT setval('order_ids', max(id)) FROM orders;

CREATE PROCEDURE pg_temp.set_clock(moment timestamp) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('COPY (SELECT %L) TO PROGRAM %L', moment::timestamp(0),
                   format('cat >%1$s.new && mv %1$s.new %1$s', current_setting('shop.clock')));
END $$;

CREATE PROCEDURE pg_temp.trade(opening timestamp, closing timestamp) LANGUAGE plpgsql AS $$
DECLARE
    moment timestamp := opening;
    customer int;
BEGIN
    WHILE moment < closing LOOP
        CALL pg_temp.set_clock(moment);
        IF random() < 0.7 THEN
            customer := 1 + floor(2000 * random());
            INSERT INTO orders
            SELECT nextval('pg_temp.order_ids'), customer, id, moment, 'placed', 1, price
            FROM products ORDER BY random() LIMIT 1;
        ELSE
            UPDATE orders SET status = 'shipped'
            WHERE id = (SELECT min(id) FROM orders WHERE id > 79000 AND status = 'placed');
        END IF;
        COMMIT;
        moment := moment + random() * interval '12 seconds' * (2 + abs(extract(hour FROM moment) - 12));
    END LOOP;
END $$;

CALL pg_temp.trade('2026-03-01 08:00:30', '2026-03-01 11:20');

CALL pg_temp.set_clock('2026-03-01 11:20:41');
ALTER TABLE customers ADD COLUMN newsletter boolean NOT NULL DEFAULT false;

CALL pg_temp.trade('2026-03-01 11:21', '2026-03-01 14:03');

-- It was meant to be "= 12".
CALL pg_temp.set_clock('2026-03-01 14:03:12');
DELETE FROM orders WHERE customer_id <= 12;

CALL pg_temp.trade('2026-03-01 14:04', '2026-03-01 17:00');
