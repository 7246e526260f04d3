/// Runs the functions that cannot be put in the place of their call, and the queries inside them.
@NullMarked
package io.pagewise.routines;

import org.jspecify.annotations.NullMarked;
