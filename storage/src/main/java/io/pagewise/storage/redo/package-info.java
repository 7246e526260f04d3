/// Applies one WAL record to one page.
@NullMarked
package io.pagewise.storage.redo;

import org.jspecify.annotations.NullMarked;
