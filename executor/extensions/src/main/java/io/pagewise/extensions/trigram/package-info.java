/// `pg_trgm`: how alike two texts are.
@NullMarked
package io.pagewise.extensions.trigram;

import org.jspecify.annotations.NullMarked;
