/// What the stages of planning one statement share.
@NullMarked
package io.pagewise.planner.context;

import org.jspecify.annotations.NullMarked;
