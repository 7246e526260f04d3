/// `pgcrypto`: hashes.
@NullMarked
package io.pagewise.extensions.crypto;

import org.jspecify.annotations.NullMarked;
