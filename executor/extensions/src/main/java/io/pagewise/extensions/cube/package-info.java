/// `cube`: boxes of any dimension.
@NullMarked
package io.pagewise.extensions.cube;

import org.jspecify.annotations.NullMarked;
