/// JMH suites for the time that planning takes.
@NullMarked
package io.pagewise.bench.planning;

import org.jspecify.annotations.NullMarked;
