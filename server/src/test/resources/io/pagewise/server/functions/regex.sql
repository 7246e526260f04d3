-- let text: 'abcabc'¦''¦'aaa'¦'The fat_cat, 42 é😀É'¦E'ab\ncd\n'
regexp_matches(«text», «'a|ab|abc'¦'(a|ab)(c|bcd)?'¦'(a*)+'¦'(a*)*'¦'(a*?)(a*)'¦'(.*?)c(.*)'¦'(?:(a)|b|(c))+'¦'(a){2}'¦'(.){1,2}?(.*)'¦'\m\w'¦'\w\M'¦'\y.\Y'¦'[[:upper:]]\w*'¦'[^\s\d]+'¦'\W+'¦'(\w+)\1'¦'^(.)\1*$'¦'.(?=c)'¦'(?<!a).(?!b)'¦'(?<=^a+).'¦'x*'¦'^.|.$'¦'(b)?(c)?'», 'g')
regexp_matches(«text», «'^.*$'¦'[^a]+'¦'É|B'¦'[A-C]+'¦'a b # c'», «'gi'¦'gn'¦'gp'¦'gw'¦'gx'¦'gq'»)
«text» «~¦~*¦!~» «'ABC'¦'^a+$'¦'(?i)FAT'¦'***=a'¦'\d{2}'¦'(a)\1'¦'\x61\142\u0063'¦'[]a-]'¦'a{,2}'¦'\Aab(?#note)'»
'a' ~ «'('¦'a)'¦'['¦'a{2,1}'¦'a{256}'¦'a{1'¦'*a'¦'a**'¦'^*'¦'\'¦'\q'¦'\1'¦'[b-a]'¦'[[:nope:]]'¦'(?z)a'¦'[\d-x]'»
substring('XY1234Z' FROM «'Y*([0-9]{1,3})'¦'Y*?([0-9]{1,3})'¦'\d+'¦'(q)?X'¦'q'»)
regexp_match('abc01234xyz', «'(.*)(\d+)(.*)'¦'(.*?)(\d+)(.*)'¦'(?:(.*?)(\d+)(.*)){1,1}'¦'q'¦'b', 'g'¦'B', 'i'¦'b', 'z'»)
regexp_replace(«text», «'b'¦'(.)(x)?'¦'x*'», «'[\1\2\&\\\q]'¦''»«¦, 'g'¦, 2¦, 2, 2¦, 1, 0, 'i'»)
regexp_split_to_«array¦table»(«text», «''¦'\s*'¦'b'¦'a|c'¦'\y'»)
regexp_count('é😀abcABC', '«.¦b¦»'«¦, 3¦, 9¦, 10¦, 0¦, 1, 'i'»)
regexp_instr('é😀abcABC', «'(a)(x)?(b)'¦'b'»«¦, 4¦, 1, 2¦, 1, 1, 1¦, 1, 1, 2¦, 1, 2, 0, 'i'¦, 1, 1, 0, '', 1¦, 1, 1, 1, '', 2¦, 1, 1, 1, '', 9»)
regexp_substr('é😀abcABC', '(a)(b)'«¦, 4¦, 1, 2, 'i'¦, 1, 1, '', 2¦, 1, 0»), regexp_like('a', 'A', 'i')
repeat('a', 100000) ~ '^(a|aa)+b', length(substring(repeat('ab', 20000) FROM '^(?:(a)|b)*')), repeat('a', 40) ~ '(a*)*b'
regexp_matches(«'ab'¦'bb'», «'(a)?b\1*'¦'(a)?b(?:\1c)*'», 'g')
