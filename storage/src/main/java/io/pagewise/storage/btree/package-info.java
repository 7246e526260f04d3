/// The layout of B-tree pages and tuples.
@NullMarked
package io.pagewise.storage.btree;

import org.jspecify.annotations.NullMarked;
