id, whole «<->¦<#>¦<=>¦<+>¦+¦-¦*¦||¦<» '[1,2,2]' FROM random_values
id FROM random_values ORDER BY «full_size <-> '[0.5,-300,0]'¦half <+> '[0.5,-300,0]'¦sparse <-> '{9:50.2}/9'», id LIMIT 5
«vector_dims¦vector_norm¦l2_normalize¦binary_quantize»(whole), whole::«halfvec¦sparsevec¦real[]» FROM random_values
«avg¦sum»(whole) FROM random_values
/* may fail */ «'[1,2'::vector¦'[NaN]'::vector¦'[1]'::vector(2)¦'[1]'::vector <-> '[1,2]'¦'[70000]'::halfvec¦'{3:1}/2'::sparsevec»
format_type(atttypid, atttypmod), pg_get_expr(adbin, adrelid) FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum) WHERE attrelid = 'random_values'::regclass
/* may fail */ «'{1:1e-46}/2'¦'{1:1e-45}/2'¦'{1:4e38}/2'»::sparsevec
