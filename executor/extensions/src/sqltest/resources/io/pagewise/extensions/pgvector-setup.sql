CREATE EXTENSION vector;
SELECT setseed(0.19);
CREATE TABLE random_values (id int, full_size vector(3) DEFAULT '[1,2,3]', half halfvec(3), sparse sparsevec(9), several vector[], whole vector(3));
INSERT INTO random_values
SELECT id, v, v, format('{%s:%s,9:%s}/9', 1 + id % 8, random() - 0.5, id)::sparsevec, ARRAY[v, NULL], ARRAY[id % 7, 1, id % 3]
FROM (SELECT id, ARRAY[random(), -random() * 1000, random() / 1e4]::vector AS v FROM generate_series(1, 200) id) s;
