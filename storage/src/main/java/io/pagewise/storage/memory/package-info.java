/// Little-endian access to native memory and byte arrays.
@NullMarked
package io.pagewise.storage.memory;

import org.jspecify.annotations.NullMarked;
