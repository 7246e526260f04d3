/// Finds, reads and maps the files of a source. Nothing else opens one.
@NullMarked
package io.pagewise.storage.file;

import org.jspecify.annotations.NullMarked;
