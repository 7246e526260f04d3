/// A coordinator's part: cuts stages into tasks, places them, and repeats what was lost.
@NullMarked
package io.pagewise.cluster.stage;

import org.jspecify.annotations.NullMarked;
