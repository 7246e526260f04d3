/// What `pagewise history` and `pagewise undo` write.
@NullMarked
package io.pagewise.server.past;

import org.jspecify.annotations.NullMarked;
