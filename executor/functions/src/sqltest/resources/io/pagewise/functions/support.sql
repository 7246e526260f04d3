-- let text: ''¦'é😀'¦'more than twelve bytes, by some'
hashtext(«text»), hashtextextended(«text», «0¦-7»), hashbpchar('a  '), hashname('n')
hashint2(-2::int2), hashint4(«0¦-1¦77»), hashint8(«-1¦9000000000»), hashint8extended(5, 9), hashoid(7)
hashfloat8(«0¦'-0'¦'NaN'¦1.5»), hashfloat4(1.5), hash_numeric(«0¦'NaN'¦12.3400¦1e9¦-0.001»)
uuid_hash('6ba7b810-9dad-11d1-80b4-00c04fd430c8'), timestamp_hash('2020-01-02'), time_hash('10:00')
hash_array(«ARRAY[1, NULL, 3]¦ARRAY['a', 'b']¦'{}'::int[]»), hash_record_extended(ROW(1, 'a'::text, NULL::int), 3)
textin(«int4out(12)¦numeric_out(1.50)¦date_out('2020-01-02')¦array_out(ARRAY[1, 2])¦record_out(ROW(1, 'a b'))¦boolout(true)»)
«int4in('12')¦int4in('x')¦numeric_in('1.256', 0, 327686)¦varcharin('abc', 0, 6)¦tsvectorin('b a')¦jsonb_in('{"a":1}')»
«int4send(5)¦textsend('é')¦numeric_send(1.5)¦array_send(ARRAY[1])¦timestamptz_send('2020-01-02')»
pg_column_size(«1¦'abc'::text¦repeat('x', 5000)¦1.5¦ARRAY[1, 2]¦'{"a": 1}'::jsonb»)
pg_snapshot_xmin(s), pg_snapshot_xmax(s), pg_visible_in_snapshot('«9¦12¦13¦20»', s), pg_snapshot_xip(s) FROM CAST('10:20:12,14' AS pg_snapshot) s
