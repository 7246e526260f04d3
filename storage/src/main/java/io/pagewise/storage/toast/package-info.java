/// Variable-length headers and compression.
@NullMarked
package io.pagewise.storage.toast;

import org.jspecify.annotations.NullMarked;
