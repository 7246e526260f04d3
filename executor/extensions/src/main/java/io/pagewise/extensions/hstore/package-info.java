/// `hstore`: keys with values.
@NullMarked
package io.pagewise.extensions.hstore;

import org.jspecify.annotations.NullMarked;
