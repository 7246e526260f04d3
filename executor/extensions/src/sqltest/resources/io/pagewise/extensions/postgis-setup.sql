CREATE EXTENSION postgis;
SELECT setseed(0.19);
CREATE FUNCTION spot() RETURNS geometry LANGUAGE sql AS 'SELECT ST_MakePoint(random() * 300 - 150, random() * 160 - 80)';
CREATE TABLE random_values (id int, place geometry(Point, 4326) DEFAULT 'SRID=4326;POINT(1 2)', earth geography(Point), shape geometry, area geography, several geometry[]);
INSERT INTO random_values
SELECT id, ST_SetSRID(spot(), 4326), spot(),
  CASE id % 8
    WHEN 0 THEN ST_MakeLine(ARRAY[spot(), spot(), spot()])
    WHEN 1 THEN ST_SetSRID(ST_Buffer(spot(), 2, 1), 3857)
    WHEN 2 THEN ST_Collect(spot(), spot())
    WHEN 3 THEN ST_Collect(spot(), ST_MakeLine(spot(), spot()))
    WHEN 4 THEN ST_Force3D(ST_Multi(ST_Difference(ST_MakeEnvelope(0, 0, 9, 9), ST_MakeEnvelope(1, 1, 2, 2 + random()))), random())
    WHEN 5 THEN ST_MakePoint(random() * 1e18, random() / 1e12, id, -1)
    WHEN 6 THEN (ARRAY['POINT EMPTY', 'POLYGON EMPTY', 'GEOMETRYCOLLECTION EMPTY'])[1 + id % 3]::geometry
    ELSE ST_Multi(ST_MakeLine(ST_MakePointM(1, 2, id), ST_MakePointM(random(), 2, 3)))
  END,
  ST_Buffer(spot(), 1, 1), ARRAY[spot(), NULL, spot()]
FROM generate_series(1, 200) id;
