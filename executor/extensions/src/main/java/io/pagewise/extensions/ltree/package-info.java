/// `ltree`: paths of labels, and two kinds of pattern for them.
@NullMarked
package io.pagewise.extensions.ltree;

import org.jspecify.annotations.NullMarked;
