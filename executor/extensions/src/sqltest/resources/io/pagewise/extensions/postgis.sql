id, «ST_AsText¦ST_AsGeoJSON¦ST_SRID»(«place¦earth¦shape¦area») FROM random_values
id, «ST_AsText¦ST_AsGeoJSON»(«place¦shape», «0¦3») FROM random_values
id, ST_X(place), ST_Y(place), ST_X(earth::geometry), to_jsonb(place) FROM random_values
ST_X(shape) FROM random_values WHERE id = «5¦6¦8»
'«POINT(1 2)¦SRID=4326;LINESTRING Z (1 2 3, 4 5 6)¦MULTIPOINT(1 2, 3 4)¦CIRCULARSTRING(0 0, 1 1, 2 0)¦0101000000000000000000F03F0000000000000040»'::geometry
format_type(atttypid, atttypmod), pg_get_expr(adbin, adrelid) FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum) WHERE attrelid = 'random_values'::regclass
