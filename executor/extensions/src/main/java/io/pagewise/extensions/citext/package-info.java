/// `citext`: text that compares without regard to letter case.
@NullMarked
package io.pagewise.extensions.citext;

import org.jspecify.annotations.NullMarked;
