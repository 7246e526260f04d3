-- let value: '{"b": [1, {"c": null}, "x"], "a": 1.50, "a": "é\n", "n": null}'¦' [1, "a", [2, null], {"a": 1}] '¦'"a"'¦'null'¦'{}'¦'[]'
-- let path: '{}'¦'{a}'¦'{b,1,c}'¦'{b,-1}'¦'{b,9}'¦'{2,-9}'¦'{b,x}'¦'{z,z}'¦'{NULL}'
-- let document: '{"a": [1, 2.5, "x", null, {"b": -3}], "s": "Abc", "o": {"b": [4]}}'
«value»::«json¦jsonb» «->¦->>» «'a'¦'n'¦0¦-1¦2»
«value»::«json¦jsonb» «#>¦#>>» «'{}'¦'{b,1,c}'¦'{2,-1}'¦'{0}'¦'{NULL}'»
«json¦jsonb»_«typeof¦array_length¦object_keys¦array_elements¦array_elements_text¦each¦each_text¦strip_nulls»(«value»)
«json¦jsonb»_strip_nulls(«value», true)
jsonb_pretty(«value»)
«value»::jsonb «@>¦<@¦||¦<» «'{"b": [{}]}'¦'[[2], 1.0]'¦'"a"'¦'[]'¦'{}'»::jsonb
«value»::jsonb «? 'a'¦?| '{z,n}'¦?& '{a,NULL}'¦- 'a'¦- 1¦- -1¦- '{a,b}'::text[]»
«value»::jsonb #- «path»
jsonb_«set¦insert»(«'{"a": 1, "b": [1, {"c": 2}]}'¦'[0, 1, []]'¦'1'», «path», '9', «true¦false»)
jsonb_set_lax('{"a": 1}', '{a}', NULL, true, «'use_json_null'¦'delete_key'¦'return_target'¦'raise_exception'¦'x'»)
«'1.5'¦'true'¦'null'¦'"1"'¦'1e10'»::jsonb::«int2¦int4¦int8¦float4¦float8¦numeric¦bool»
to_«json¦jsonb»(«1.50¦'NaN'::float8¦1e30::float8¦true¦E'a"\t'::text¦'\x01'::bytea¦date '2020-01-02'¦timestamp '0044-03-15 01:02:03.5 BC'¦timestamptz '2020-01-02 03:04:05+02'¦'infinity'::timestamptz¦interval '1 day'¦ROW(1, ARRAY['a'], ROW(NULL::int))¦'{"a":  1}'::json¦26::oid»)
row_to_json(r), row_to_json(r, true), array_to_json(ARRAY[[1, 2], [3, 4]], true) FROM sample r
«json¦jsonb»_build_«object¦array»(«¦'a', 1, 2.5, NULL, true, ARRAY[1]¦'a'¦NULL, 1¦ARRAY[1], 1¦VARIADIC ARRAY['a', 'b']¦VARIADIC NULL::text[]»)
«json¦jsonb»_object(«'{a,1,b,NULL}'¦'{{a,1}}'¦'{a}'¦'{NULL,1}'¦'{}'¦'{a,b}', '{1,2}'¦'{a}', '{1,2}'»)
«json¦jsonb»_populate_record(«NULL::shape¦ROW(5, 'abc', NULL, NULL, NULL)::shape», «'{"n": "7", "tags": [[1], [2]], "doc": "x", "nested": {"x": 1}}'¦'{"tags": "{1}", "label": null}'¦'{"label": "long text"}'¦'{"tags": 1}'¦'{"tags": [[1], [2, 3]]}'¦'{"n": 1.5}'¦'[]'¦NULL»)
* FROM «json¦jsonb»_populate_recordset(NULL::shape, «'[{"n": 1}, {"label": "a"}]'¦'[1]'¦'{}'»)
* FROM «json¦jsonb»_to_record('{"a": 1.234, "b": [1, 2], "c": {"d": 1}}') AS r(a numeric(4, 1), b int[], c text, z date)
* FROM «json¦jsonb»_to_recordset('[{"a": 1}, {"b": "x"}]') AS r(a int, b text)
* FROM «json¦jsonb»_each«¦_text»('{"k": [1], "a": "b"}')
jsonb_path_query_array(«document», '«lax¦strict» «$.a[*]¦$.a.b¦$.*¦$.**.b¦$.**{2}¦$.a[0, 1 to last - 2]¦$.a[9]¦$.z¦$.s[0]¦$.a[*] ? (@ > 1)¦$.a ? (@ != null && !(@ == 1))¦$.a[*] ? ((@ > 1) is unknown)¦$ ? (exists (@.o.b)).s¦$.s like_regex "^a" flag "i"¦$.s starts with "A"¦$.a[0] + $.a[1] * 2 / 3¦-$.o.b¦$.a + 1¦1 / 0¦$.a.size()¦$.s.size()¦$.a[*].type()¦$.a[1].floor()¦$.s.abs()¦"1.5".double()¦$.a[*] > 2 || $.z == 1¦$.a[*] ? (@ == $x)»', '{"x": 2.5}'«¦, true»)
«document»::jsonb «@?¦@@» «'$.a[*] > 2'¦'strict $.z'¦'$.z'¦'$.s > 1'»
jsonb_path_«query¦query_first¦exists¦match»(«document», «'$.a[*]'¦'strict $.z'¦'$.s == "Abc"'»)
«'$.a[1 to 2,last].*'¦'strict -$.a+1*(2-$x)'¦'$?(@.a<>1&&(@.b>0.5||!(exists(@.c))))'¦'$.**{1 to last}.size()'¦'($.a+1).abs()'¦'$."a\tb" like_regex "x" flag "si"'¦''»::jsonpath
/* 17+ */ jsonb_path_query(«'1.5'¦'"12"'¦'true'¦'{}'», '$.«integer¦bigint¦number¦boolean¦string»()')
path, path::text::jsonpath FROM paths
jsonb_build_array('x', d -> 'a', d #> '{a,1}', d), jsonb_path_query_array(d, '$.*'), jsonb_path_query_array(d, '$.a[*]'), jsonb_set(d, '{b}', d -> 'a') FROM (SELECT jsonb_build_object('a', jsonb_build_array(repeat('é', n), jsonb_build_object('k', n / 3.0, 'l', '[]'::jsonb)), 'b', n) d FROM generate_series(0, 8) n OFFSET 0) s
