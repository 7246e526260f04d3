/// Real PostgreSQL servers, the files that they write and the answers that they give.
@NullMarked
package io.pagewise.testkit;

import org.jspecify.annotations.NullMarked;
