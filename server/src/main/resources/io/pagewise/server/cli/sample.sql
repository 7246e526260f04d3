SELECT status, sum(quantity), sum(price), sum(price * (1 - 0.05)), sum(price * quantity * 1.2), avg(price), avg(quantity), count(*) FROM orders WHERE ordered_on <= date '2026-01-01' - interval '{n} days' GROUP BY status ORDER BY status
SELECT sum(price * quantity) FROM orders WHERE price BETWEEN 5 AND 90.5 + {n} AND quantity < 4 AND customer_id <> 7
SELECT c.country, p.name, sum(o.price * o.quantity) AS revenue FROM orders o JOIN customers c ON c.id = o.customer_id JOIN products p ON p.id = o.product_id WHERE o.quantity > {n} % 2 GROUP BY 1, 2 ORDER BY revenue DESC LIMIT 10
SELECT sum(o.price), avg(c.id) FROM customers c, orders o WHERE c.id < 900 + {n} AND o.id = c.id GROUP BY o.status ORDER BY 1
SELECT count(*) FROM orders WHERE ordered_on < date '2025-09-03' + {n}
SELECT sum(quantity) FROM orders WHERE id IN ({keys})
SELECT count(*) FROM customers c WHERE NOT EXISTS (SELECT FROM orders o WHERE o.customer_id = c.id AND o.note LIKE '%{n}%')
SELECT date_trunc('month', ordered_on), to_char(ordered_on, 'YYYY'), count(DISTINCT customer_id), round(avg(price / quantity), 2) FROM orders GROUP BY 1, 2 ORDER BY 1
SELECT max(total) FROM (SELECT sum(price) OVER (PARTITION BY customer_id ORDER BY ordered_on, id) AS total FROM orders) s
SELECT details ->> 'colour', tag, count(*), string_agg(lower(name), ',' ORDER BY name) FROM products, unnest(tags) tag WHERE details @> '{}' AND name ILIKE '%e%' GROUP BY 1, 2
SELECT * FROM orders JOIN customers c ON c.id = customer_id ORDER BY price DESC, orders.id LIMIT 3000
