/// JMH suites, which `./dev jmh` runs.
@NullMarked
package io.pagewise.bench.micro;

import org.jspecify.annotations.NullMarked;
