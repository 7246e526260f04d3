-- let prose: 'The quick brown foxes were jumping over 2 lazy dogs, and nobody''s cat ran.'¦'mail ann.lee@example.org or see https://example.org/a/b.html?q=1 (v1.2.3, -4.5e3, /usr/bin/env)'¦'<b>state-of-the-art</b> re-run x86-64 &amp; co-op_2 3rd'¦'Die Häuser der Städte; les chevaux étaient; книги читали'¦''
-- let query: 'fox & dog'¦'fox <-> jump'¦'!cat | quick <2> fox'¦'laz:* & !(art | run)'¦'the & of'¦'brown:AB'
-- let language: english¦simple¦german¦french¦russian¦spanish¦italian¦portuguese¦swedish¦finnish
to_tsvector('«language»', «prose»)
alias, token, lexemes FROM ts_debug('english', «prose»)
«plainto_tsquery¦phraseto_tsquery¦websearch_to_tsquery»('english', «prose»)
websearch_to_tsquery('english', «'"sad cats" or -dogs'¦'or or -"a fat rat" and'¦'- ("unclosed'»)
q, numnode(q), querytree(q), !!q, q && 'a', q || 'b', q <-> 'c', tsquery_phrase(q, 'd', 3) FROM to_tsquery('english', «query») q
v @@ q, ts_rank(v, q, «0¦1¦2¦4¦8¦16¦32»), ts_rank_cd(v, q, «0¦5¦34») FROM to_tsvector('english', «prose») v, to_tsquery('english', «query») q
ts_rank('{0.5,0.4,0.3,0.9}', setweight(to_tsvector('english', «prose»), '«A¦c»'), to_tsquery('english', «query»))
ts_headline('english', «prose», to_tsquery('english', «query»), «''¦'MaxWords=5, MinWords=2'¦'MaxFragments=2, MaxWords=3, MinWords=1, StartSel=[, StopSel=]'¦'HighlightAll=true'»)
«strip(v)¦length(v)¦v || v¦ts_delete(v, 'fox')¦tsvector_to_array(v)¦ts_filter(v, '{d}')¦unnest(v)» FROM to_tsvector('english', «prose») v
to_tsvector('english', '{"a": "running dogs", "b": [1, "cats"]}'::«json¦jsonb»), ts_lexize('english_stem', «'generously'¦'The'»)
/* may fail */ «'a & '¦'a <100000> b'¦'(a'¦'a b'¦'''it''''s'':*B'»::tsquery
to_tsvector('english', 'added'), to_tsvector('german', 'abhaengige Mitteln Übersetzerin Bauerin Köln'), to_tsvector('swedish', 'rigoröst'), to_tsvector('romanian', 'acceptați')
