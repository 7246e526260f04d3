/// What committed transactions did to tables, decoded from WAL and the pages that it changed.
@NullMarked
package io.pagewise.pages.change;

import org.jspecify.annotations.NullMarked;
