/// The tables and views that a session makes for itself.
@NullMarked
package io.pagewise.server.temporary;

import org.jspecify.annotations.NullMarked;
