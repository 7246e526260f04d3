/// Supplies pages as they stand in the files.
@NullMarked
package io.pagewise.storage.source;

import org.jspecify.annotations.NullMarked;
