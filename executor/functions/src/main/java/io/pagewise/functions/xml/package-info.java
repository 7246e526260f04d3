/// The functions of `xml`. No DTD or entity is ever fetched.
@NullMarked
package io.pagewise.functions.xml;

import org.jspecify.annotations.NullMarked;
