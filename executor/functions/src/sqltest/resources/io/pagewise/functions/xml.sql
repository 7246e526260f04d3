-- let doc: '<a x="1"><b>one</b><b k="v">two &amp; 2</b><!-- c --><c/></a>'¦'<?xml version="1.0"?><a><![CDATA[<é>]]></a>'
xpath('«/a/b¦//b/text()¦//@*¦count(//b)¦string(/a)¦//b[@k="v"]¦/a/c¦boolean(/z)¦/nothing»', «doc»)::text, xpath_exists('//b', «doc»)
xpath('//n:b/text()', '<a xmlns="urn:x"><b>1</b></a>', ARRAY[ARRAY['n', 'urn:x']])::text
xmlexists('//b[text() = "one"]' PASSING «doc»), «doc»::xml IS DOCUMENT
* FROM XMLTABLE('/a/b' PASSING «doc» COLUMNS n FOR ORDINALITY, body text PATH '.', k text PATH '@k' DEFAULT 'none', whole xml PATH '.')
xmlelement(NAME "a b", xmlattributes(1 AS n, '<&"' AS t, NULL AS z), «'x<y'¦DATE '2020-01-02'¦'\x0102'::bytea¦ARRAY[1, 2]¦true¦NULL»)
xmlforest(1 AS a, NULL AS b, 'é' AS c), xmlconcat('<a/>', NULL, '<b/>'), xmlcomment('hi'), xmlpi(NAME php, 'x')
xmlroot(«doc», VERSION '1.0', STANDALONE «YES¦NO VALUE»), xmlserialize(CONTENT «doc» AS text)
xmlagg(xmlelement(NAME n, i) ORDER BY i DESC) FROM generate_series(1, «0¦3») i
«xml_is_well_formed¦xml_is_well_formed_document»(«'<a>'¦'text'¦'<a/><b/>'¦'<a/>'»)
xmlparse(«DOCUMENT¦CONTENT» «'<a>'¦'text'¦'<a>&unknown;</a>'¦'<a/>'»)
query_to_xml('SELECT 1 AS a, NULL::text AS "b c"', «true¦false», «true¦false», '')
