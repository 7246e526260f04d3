/// The built-in geometric types.
@NullMarked
package io.pagewise.functions.geometry;

import org.jspecify.annotations.NullMarked;
