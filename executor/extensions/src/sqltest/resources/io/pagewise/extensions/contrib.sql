-- let pairs: 'a=>1, b=>NULL, "c d"=>"x\"y"'::hstore¦''::hstore¦'b=>2.50, t=>t'::hstore
-- let path: 'a.b.C'::ltree¦'a'::ltree¦''::ltree
-- let numbers: '{3,1,2,3}'::int[]¦'{}'::int[]¦'{2,9}'::int[]¦'{1,NULL}'::int[]
id FROM random_values WHERE name «=¦<¦>=¦LIKE¦~¦!~~» «'Ab'¦'é'¦'a%'¦'Ab'::text»
lower(name::text), count(*), count(DISTINCT login) FROM random_values GROUP BY 1
count(*) FROM (SELECT «DISTINCT login FROM random_values¦login FROM random_values UNION SELECT 'XY'») s
count(*) FROM random_values a JOIN random_values b ON «a.login = b.login¦a.login::text = b.login::text¦a.path = b.path¦a.tags = b.tags»
id FROM random_values ORDER BY «name¦name::text¦path¦cube¦names¦tags¦query», id
id FROM accounts WHERE «email = 'user77@EXAMPLE.org'¦email::text = 'user77@EXAMPLE.org'¦email IN ('USER1@example.org', 'user2@example.ORG')¦email BETWEEN 'user1999' AND 'USER2'¦email LIKE 'user1234%'¦email::text > 'user'»
id FROM accounts WHERE words @@ «'77'¦'1999:* & note'¦'77 | 78 & !abc'¦'about <-> 5'¦'!note'»
regexp_replace('xAb'::citext, 'a'::citext, '-'), strpos('xAb'::citext, 'aB'::citext), split_part('xAb'::citext, 'a'::citext, 2)
«pairs» «-> 'a'¦-> ARRAY['b', 'z']¦? 'b'¦?& ARRAY['a', 'b']¦?| ARRAY['t']¦@> 'a=>1'¦<@ 'a=>1'¦|| 'a=>9'¦- 'a'::text¦- 'b=>NULL'::hstore»
«akeys¦avals¦skeys¦each¦hstore_to_json¦hstore_to_jsonb_loose¦hstore_to_matrix¦to_jsonb»(«pairs»)
(«pairs»)['a'], hstore(ROW(1, 'x')), populate_record(NULL::tagged, 'name=>Q'), slice(«pairs», '{a}')
«path» «@>¦<@¦||¦<¦=» «path»
nlevel(«path»), subpath(«path», «0¦-1¦5»), index(«path», 'b'), lca(«path», 'a.b.x')
id FROM random_values WHERE «path ~ pattern¦path ~ '*.b*.*{0,1}'¦path @ words¦path @ 'a* & !b'¦ARRAY[id % 9, 3] @@ condition¦vector @@ query»
«numbers» «&&¦@>¦<@¦|¦&¦-¦+» «numbers»
«sort¦uniq¦icount¦sort_desc»(«numbers»)
id, cube «<-> '(1,1)'¦<#> '(1,1)'¦<=> '(1,1)'¦@> '(2,0.5)'¦&& '(0,0),(1,1)'», cube_dim(cube), cube_enlarge(cube, 1, 3) FROM random_values
«similarity¦word_similarity¦strict_word_similarity»(«'word'¦'Müller'¦''», «'two words'¦'ann muller'»), show_trgm('Cat, é!')
id FROM accounts WHERE id < 300 AND body «%¦%>» 'about 17'
unaccent(«'Ærøskøbing Hôtel'¦'ŁÓDŹ ß № ½'¦'ёж Ǆ Ǣ ª →'»)
«digest('abc', ¦hmac('abc', 'key', »'«md5¦sha1¦sha256¦sha512¦nothing»')
uuid_generate_v«3¦5»(uuid_ns_dns(), 'é.example'), uuid_nil(), uuid_generate_v4() IS NOT NULL
/* may fail */ «'a=>'::hstore¦'a..b'::ltree¦'a.*{2,1}'::lquery¦'(1,2),(3)'::cube¦'1&'::query_int¦''::login»
count(code), count(*) FILTER (WHERE code IS NULL) FROM books
