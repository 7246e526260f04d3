-- A small shop, all generated. The history at the end leaves dead rows in the files.
SELECT setseed(0.42);

CREATE TYPE order_status AS ENUM ('placed', 'shipped', 'delivered', 'returned');

CREATE TABLE customers (
    id integer PRIMARY KEY,
    name text NOT NULL,
    country text NOT NULL,
    joined_at timestamptz NOT NULL
);
CREATE TABLE products (
    id integer PRIMARY KEY,
    name text NOT NULL,
    price numeric(8, 2) NOT NULL,
    tags text[] NOT NULL,
    details jsonb NOT NULL
);
CREATE TABLE orders (
    id integer PRIMARY KEY,
    customer_id integer NOT NULL REFERENCES customers,
    product_id integer NOT NULL REFERENCES products,
    ordered_on date NOT NULL,
    status order_status NOT NULL,
    quantity smallint NOT NULL,
    price numeric(8, 2) NOT NULL,
    note text
);
CREATE INDEX ON orders (ordered_on);
COMMENT ON TABLE orders IS 'One row for each product ordered';

INSERT INTO customers
SELECT n, 'Customer ' || n,
       (ARRAY['Germany', 'Japan', 'Brazil', 'Canada', 'India', 'Kenya', 'France', 'Chile'])
           [1 + floor(8 * random() ^ 1.5)],
       timestamptz '2022-01-01 00:00+00' + n * interval '7 hours 13 minutes'
FROM generate_series(1, 2000) n;

INSERT INTO products
SELECT row_number() OVER (), initcap(material) || ' ' || thing, round((4 + 180 * random() ^ 2)::numeric, 2),
       ARRAY[material, thing],
       jsonb_build_object('colour', (ARRAY['red', 'green', 'blue', 'black'])[1 + floor(4 * random())],
                          'grams', 50 + floor(2000 * random()))
FROM unnest(ARRAY['oak', 'steel', 'linen', 'glass', 'clay', 'copper', 'wool', 'bamboo']) material,
     unnest(ARRAY['lamp', 'bowl', 'stool', 'shelf', 'tray', 'vase', 'basket', 'clock', 'frame']) thing;

INSERT INTO orders
SELECT n, customer, p.id, date '2024-01-01' + n / 110,
       CASE WHEN luck < 0.04 THEN 'returned' WHEN n > 79000 THEN 'placed'
            WHEN n > 77000 THEN 'shipped' ELSE 'delivered' END::order_status,
       quantity, p.price, CASE WHEN luck > 0.97 THEN 'gift wrap' END
FROM (SELECT n, 1 + floor(2000 * random()) AS customer, 1 + floor(72 * random()) AS product,
             1 + floor(5 * random() ^ 3) AS quantity, random() AS luck
      FROM generate_series(1, 80000) n) o
JOIN products p ON p.id = o.product
ORDER BY n;

CREATE VIEW revenue_by_country AS
SELECT c.country, count(*) AS orders, sum(o.quantity * o.price) AS revenue
FROM orders o JOIN customers c ON c.id = o.customer_id
WHERE o.status <> 'returned'
GROUP BY c.country;

VACUUM FREEZE;

DELETE FROM orders WHERE id % 500 = 0;
UPDATE orders SET status = 'shipped' WHERE status = 'placed' AND id % 3 = 0;
BEGIN;
UPDATE orders SET price = 0 WHERE id > 79500;
ROLLBACK;

ANALYZE customers, products, orders;
