/// One database's relations, read from its system catalogs.
@NullMarked
package io.pagewise.storage.catalog;

import org.jspecify.annotations.NullMarked;
