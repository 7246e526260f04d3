/// Keeps the rows of finished tasks, and carries them between nodes by Arrow Flight.
@NullMarked
package io.pagewise.cluster.flight;

import org.jspecify.annotations.NullMarked;
