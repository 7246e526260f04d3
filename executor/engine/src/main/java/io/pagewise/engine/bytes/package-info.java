/// Reads and writes values in their stored form, with no Java object for each.
@NullMarked
package io.pagewise.engine.bytes;

import org.jspecify.annotations.NullMarked;
