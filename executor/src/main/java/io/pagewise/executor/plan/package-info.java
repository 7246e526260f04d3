/// The physical plan, as plain records.
@NullMarked
package io.pagewise.executor.plan;

import org.jspecify.annotations.NullMarked;
