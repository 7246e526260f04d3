/// `unaccent`: letters without their accents.
@NullMarked
package io.pagewise.extensions.unaccent;

import org.jspecify.annotations.NullMarked;
