/// Decides where replay starts and stops, and whether the result is consistent.
@NullMarked
package io.pagewise.storage.recovery;

import org.jspecify.annotations.NullMarked;
