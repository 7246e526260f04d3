-- let point: point '(1,1)'¦point '(-3,0.5)'
-- let box: box '(0,0),(2,2)'¦box '(2,-1),(5,1)'
-- let polygon: polygon '((0,0),(4,0),(4,4),(0,4))'¦polygon '((1,1),(2,1),(1,2))'
-- let circle: circle '<(0,0),2>'¦circle '<(4,0),1.5>'
-- let segment: lseg '[(0,0),(2,2)]'¦lseg '[(0,2),(2,0)]'
«point» «+¦-¦*¦/¦<->¦<<¦~=¦?-» «point»
«box» «&&¦@>¦<@¦<<¦&<¦|>>¦#¦<->¦=¦<» «box»
«polygon» «&&¦@>¦<@¦~=¦<<» «polygon»
«circle» «&&¦@>¦<->¦<¦>>» «circle»
«segment» «#¦?#¦?-|¦?||¦<->» «segment»
«point» «<@¦<->» «box '(0,0),(2,2)'¦circle '<(0,0),2>'¦polygon '((0,0),(4,0),(4,4))'¦lseg '[(0,0),(2,2)]'¦line '{1,-1,0}'¦path '[(0,0),(2,2),(3,0)]'»
«area¦center¦width¦height¦diagonal¦circle¦polygon»(«box»)
«area¦radius¦diameter¦box¦center»(«circle»)
«npoints¦box¦path¦point¦circle»(«polygon»)
-- let extreme: point '(1e-300,-1e-300)'¦point '(1e300,2)'¦point '(1.7e308,-1.7e308)'¦point '(0,0)'
«extreme» «+¦-¦*¦/¦<->» «extreme»
«circle '<(5,1),1e200>'¦box '(1e200,1e200),(1,1)'¦path '((1e200,1),(2,3))'» «+¦*¦/» «extreme»
area(«circle '<(5,1),1e200>'¦box '(1e200,1e200),(1,1)'¦path '((1e200,1),(2,1e200),(0,0))'¦circle '<(0,0),1e-200>'»)
«center¦width¦circle»(«box '(1.7e308,1),(1.6e308,0)'¦box '(1.7e308,1),(-1.7e308,0)'»)
«slope¦line»(«extreme», point '(1e-3,1e308)')
