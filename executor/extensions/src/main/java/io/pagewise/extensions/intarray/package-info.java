/// `intarray`: sets and searches of integers.
@NullMarked
package io.pagewise.extensions.intarray;

import org.jspecify.annotations.NullMarked;
