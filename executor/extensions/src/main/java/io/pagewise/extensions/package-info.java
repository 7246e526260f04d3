/// What the packages of all extensions share.
@NullMarked
package io.pagewise.extensions;

import org.jspecify.annotations.NullMarked;
