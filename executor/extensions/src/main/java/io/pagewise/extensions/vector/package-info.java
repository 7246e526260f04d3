/// pgvector: vectors of floats, and their distances.
@NullMarked
package io.pagewise.extensions.vector;

import org.jspecify.annotations.NullMarked;
