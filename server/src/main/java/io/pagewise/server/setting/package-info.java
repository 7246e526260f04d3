/// Run-time settings: what exists, how values are spelled, and where defaults come from.
@NullMarked
package io.pagewise.server.setting;

import org.jspecify.annotations.NullMarked;
