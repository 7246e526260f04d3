/// `uuid-ossp`: more ways to make a UUID.
@NullMarked
package io.pagewise.extensions.uuid;

import org.jspecify.annotations.NullMarked;
